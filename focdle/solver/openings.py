"""The first guess at each difficulty. `python docs/scripts/openings.py` writes these."""

from typing import Final

OPENINGS: Final = {
    7: "5-2+674",
    8: "5%36%492",
    9: "19%6%3872",
    10: "59%4+31726",
    11: "69-58+37124",
    12: "87+135942106",
    13: "85+9647321240",
    14: "34122713945860",
    15: "764884992135620",
}

# For hard mode, in which every guess must be able to win.
HARD_OPENINGS: Final = {
    7: "1%2+3=4",
    8: "5%74%3=2",
    9: "43*7%25=1",
    10: "59%6+37=42",
    11: "56+29-47=38",
    12: "84-37+59=106",
    13: "86+47*32=1590",
    14: "59*16*41=38704",
    15: "79*48*62=235104",
}
