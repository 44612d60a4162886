"""The first guess at each difficulty. Written by `python docs/scripts/openings.py`."""

from typing import Final

OPENINGS: Final = {
    7: "1%2+543",
    8: "1%37%452",
    9: "53%4%8912",
    10: "59%4+31726",
    11: "69-58+37124",
    12: "87+135942106",
    13: "85+9647321240",
    14: "14622613945708",
    15: "764884992135620",
}
