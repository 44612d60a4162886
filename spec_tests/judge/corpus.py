"""Wrong and right answers of the kinds that students write. We wrote them all.

A wrong answer is `plain_style.py` with a change or two: its function, words that the report must
have, and then pairs of old and new text.
"""

import runpy
from pathlib import Path

SOLUTIONS = Path(__file__).with_name("solutions")
PLAIN = (SOLUTIONS / "plain_style.py").read_text()

S, C, P = "create_secret", "set_colors", "passes_restrictions"
G, B = "create_guess", "create_better_guess"
SPARE = "spare.remove(symbol)"
GREY = 'if colour == "grey" and guess.count(symbol) > found:'
P_ROWS = "    for row in all_info:\n        for i, symbol, colour in row:\n            if (guess"
G_ROWS = "range(difficulty)]\n    for row in all_info:"
BAN = "elif symbol in options[i]:"
TRIALS = "    for _ in range(MAX_TRIALS):"
BETTER = "    for _ in range(5):"


def before(old, new):
    return old, f"    {new}\n{old}"


def reading(old, rows):
    return old, old.replace("in all_info", f"in {rows}")


# fmt: off
WRONG = {
    "every miss that occurs is yellow": (C, "each copy in the secret", f"elif symbol in spare:\n            {SPARE}", "elif symbol in secret:"),
    "yellows are never used up": (C, "each copy in the secret", SPARE, "pass"),
    "greens claim no copy": (C, "greens come first", "strict=True) if s != g]", "strict=True)]"),
    "one yellow a symbol": (C, "each copy", SPARE, "spare = [s for s in spare if s != symbol]"),
    "two yellows a symbol": (C, "each copy", "elif symbol in spare:", "elif symbol in spare and [c[1:] for c in row].count((symbol, 'yellow')) < 2:"),
    "the rightmost is yellow": (C, "leftmost", "in enumerate(guess):", "in reversed(list(enumerate(guess))):"),
    "it trusts a set's order": (C, "leftmost", "for i, symbol in enumerate(guess):", "for i, symbol in [(i, guess[i]) for same in (1, 0) for i in {i for i in range(len(guess)) if (guess[i] == secret[i]) == same}]:"),
    "positions sort as text": (C, "in order from 0", "sorted(row)", "sorted(row, key=str)"),
    "it stops at 14 symbols": (C, "in order from 0", "sorted(row)", "sorted(row)[:14]"),
    "gray": (C, "'green', 'yellow' or 'grey'", 'symbol, "grey"))', 'symbol, "gray"))'),
    "its row is a default argument": (C, "may keep state", "(secret, guess):", "(secret, guess, row=[]):", "    row = []\n", "", "sorted(row)", "row"),
    "a yellow need not appear": (P, "at least", "if guess.count(symbol) < found:", "if False:"),
    "two yellows need only one copy": (P, "at least 2", "< found:", "< found - (found == 2):"),
    "three need only two": (P, "at least 3", "< found:", "< found - (found == 3):"),
    "green and grey is absent": (P, "The true secret", GREY, 'if colour == "grey" and symbol in guess:'),
    "green and grey sets no limit": (P, "exactly", "symbol) > found:", "symbol) > found == 0:"),
    "a yellow may stay put": (P, "bans its symbol", '!= (colour == "green"):', '!= (colour == "green") and colour != "yellow":'),
    "a grey may stay put": (P, "bans its symbol", '!= (colour == "green"):', '!= (colour == "green") and colour != "grey":'),
    "counts add up over rows": (P, "The true secret", "for _, s, c in row if", "for r in all_info for _, s, c in r if"),
    "it reads three rows": (P, "expected: False", *reading(P_ROWS, "all_info[:3]")),
    "it reads ten rows": (P, "expected: False", *reading(P_ROWS, "all_info[:10]")),
    "it reads the last five rows": (P, "expected: False", *reading(P_ROWS, "all_info[-5:]")),
    "it wants an equation": (P, "Arithmetic is not checked", "    return True", '    return guess.count("=") == 1'),
    "it empties all_info": (P, "not change its arguments", "    return True", "    all_info.clear()\n    return True"),
    "its arguments are swapped": (P, "Check its signature", "def passes_restrictions(guess, all_info)", "def passes_restrictions(all_info, guess)"),
    "the value 100": (S, "100 is over 99", "(1, 99)", "(1, 100)"),
    "the value 0": (S, "ZeroDivisionError", "(1, 99)", "(0, 99)"),
    "a result of 0": (S, "must be positive", "result > 0", "result >= 0"),
    "too short": (S, "length is its difficulty", "== difficulty", "<= difficulty"),
    "another message": (S, "No FoCdle found of that difficulty", "that difficulty", "that length"),
    "it always gives up at 9": (S, "gave up in all", TRIALS, "    for _ in range(MAX_TRIALS * (difficulty != 9)):"),
    "it always gives up": (S, "gave up in all", "= 5000", "= 0"),
    "its trials are never reset": (S, "may keep state", "= 5000", "= 5000\nLEFT = iter(range(100_000))", TRIALS, "    for _ in LEFT:"),
    "it draws once": (S, "it must draw again", "= 5000", "= 1"),
    "it seeds itself": (S, "the same one", *before(TRIALS, "random.seed(1)")),
    "a yellow now and then goes back": (G, "bans its symbol there", BAN, 'elif symbol in options[i] and (colour == "grey" or random.random() > 0.05):'),
    "greens are not kept": (G, "A green fixes", "options[i] = [symbol]", "pass"),
    "no % in its alphabet": (G, "IndexError", "*%=", "*="),
    "no 0 in its alphabet": (G, "IndexError", '"0123', '"123'),
    "it never draws": (G, "must choose at random", "random.choice(symbols)", "symbols[0]"),
    "positions share one list": (G, "IndexError", "[list(SYMBOLS) for _ in range(difficulty)]", "[list(SYMBOLS)] * difficulty"),
    "it needs full rows": (G, "IndexError", "        for i, symbol, colour in row:\n            if colour ==", "        for i, symbol, colour in [row[i] for i in range(difficulty)]:\n            if colour =="),
    "it forgets all but eight rows": (G, "bans its symbol", *reading(G_ROWS, "all_info[-8:]")),
    "it takes no difficulty": (G, "Check its signature", "def create_guess(all_info, difficulty)", "def create_guess(all_info)"),
    "a list for a guess": (B, "is a string", "    return guess\n", "    return list(guess)\n"),
    "results have three digits at most": (B, "no win after 100", "    return guess\n", "    return guess if difficulty < 13 else guess[:9] + '=' + guess[10:]\n"),
    "its opening for 13 is short": (B, "a guess of 13 symbols", *before(BETTER, "if difficulty == 13 and not all_info: return '12+34-56=789'")),
    "it remembers the game": (B, "may keep state", *before(BETTER, "if not all_info: SEEN.clear()\n    SEEN.append(all_info)\n    assert len(SEEN) == len(all_info) + 1"), "= 5000", "= 5000\nSEEN = []"),
}
# fmt: on


def wrong_source(title):
    source, changes = PLAIN, WRONG[title][2:]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def load(title):
    names = {}
    exec(compile(wrong_source(title), "program.py", "exec"), names)
    return names


RIGHT = {
    f"{style}.{found}": (name, function)
    for style in ("plain_style", "other_style", "many_styles", "pooled_style")
    for found, function in runpy.run_path(str(SOLUTIONS / f"{style}.py")).items()
    for name in (S, C, P, G, B)
    if found.startswith(name)
}
