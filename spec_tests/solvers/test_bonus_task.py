import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import numpy as np
import pytest
from toolz import groupby

from docs.scripts.openings import improved
from docs.scripts.second_guesses import LARGE, guess_to_store, parts_to_search
from focdle import NoSecretFits, create_better_guess, set_colors, solve_focdle
from focdle.cli.advice import remaining
from focdle.plain import to_history
from focdle.solver.book import BOOK
from focdle.solver.openings import OPENINGS
from focdle.solver.packed import pack, row_keys, unpack
from focdle.solver.player import after_opening, best_guess
from focdle.solver.table import all_secrets, secret_at, secret_count
from focdle.tournament import Loss, Record, compete, draw_secrets, exact_record
from spec_tests.helpers import info, refuses

COUNTS = [4518, 66744, 471380, 1805274, 4536641, 2328838, 2272799, 319696, 394613]
GAME = ["13+12-8=17 YYG.Y..G.Y", "72+31%6=73 .YG.Y..GGG", "21+20*4=55 GYGY.YYGY."]


def test_the_tables_hold_the_known_numbers_of_distinct_secrets():
    assert [secret_count(difficulty) for difficulty in range(7, 16)] == COUNTS
    assert sum(map(secret_count, range(7, 16))) == 12_200_503
    for table in map(all_secrets, range(7, 16)):
        assert np.all(table[1:] > table[:-1])


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        (["1-4+7=4 G..YYG."], 14),
        (["3+3+3=9 .G..GG."], 67),
        (["2*2+2=6 .YGY.G."], 7),
        (["3+1+1=5 YGY..G."], 34),
        (["1+3*2=7 GGYGYGG"], 1),
        (["4+1+1=6 GGY..G."], 3),
        (GAME[:1], 2233),
        (GAME[:2], 14),
        (GAME, 1),
    ],
)
def test_known_boards_leave_known_numbers_of_secrets(rows, count):
    history = to_history([info(row) for row in rows])
    assert remaining(len(history[0]), history) == count


def test_the_last_secret_is_guessed():
    assert create_better_guess([info(row) for row in GAME]) == "25+4*12=73"


@pytest.mark.parametrize(
    "rows",
    [["3+1+1=5 YG..YG."], ["1+2*3=7 GGGGG.G"], ["1-4+7=4 G..YYG.", "4+1+1=6 GGY..G."], ["abc G.."]],
)
def test_clues_that_no_secret_fits_are_refused(rows):
    with refuses(ValueError, "no secret of difficulty 7 fits these clues"):
        create_better_guess([info(row) for row in rows], 7)


def test_rows_that_tell_nothing_get_the_opening():
    assert create_better_guess([[], info("abc ...")]) == create_better_guess([]) == OPENINGS[10]


def test_it_plays_inside_the_lectures_loop():
    assert solve_focdle("25+4*12=73", create_better_guess)[0] <= 5


def test_it_is_pure_whatever_came_before_and_on_any_thread():
    boards = [
        ([set_colors(secret, guess)], length)
        for length in (7, 8, 9)
        for secret in draw_secrets(1, length, 4)
        for guess in (OPENINGS[length], "1" * length)
    ]
    states = random.getstate(), np.random.get_state()[1].tolist()
    forwards = [create_better_guess(*board) for board in boards]
    best_guess.cache_clear()
    all_secrets.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        backwards = list(pool.map(lambda board: create_better_guess(*board), reversed(boards)))
    assert forwards == backwards[::-1]
    assert states == (random.getstate(), np.random.get_state()[1].tolist())


def test_importing_builds_nothing_and_playing_writes_nothing(tmp_path):
    program = (
        "import focdle.solver.table as t; print(t.all_secrets.cache_info().currsize);"
        "import focdle; focdle.solve_focdle('1+2*3=7', focdle.create_better_guess)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).strip() == b"0"
    assert not list(tmp_path.iterdir())


def test_the_tree_walk_equals_playing_each_game_of_difficulty_7():
    steps = []
    walked = exact_record(7, steps.append)
    player = cache(partial(best_guess, 7))  # Many games pass through the same position.
    played = compete(player, (secret_at(7, i) for i in range(secret_count(7))))
    assert (walked.wins, walked.losses) == (played.wins, played.losses)
    assert sum(steps) == walked.games == 4518
    assert sum(walked.wins.elements()) == 13_113  # The proved least.
    assert walked.longest == 4


@pytest.mark.exhaustive
def test_play_improves_a_poorer_opening_and_leaves_the_stored_one_of_difficulty_7():
    assert improved("5-2+670") == improved(OPENINGS[7]) == OPENINGS[7]


@pytest.mark.parametrize("difficulty", range(7, 16))
def test_a_sample_of_the_stored_second_guesses_is_what_their_script_finds(difficulty):
    parts, stored = parts_to_search(difficulty), dict(np.load(BOOK / f"{difficulty}.npy").tolist())
    keys = row_keys(OPENINGS[difficulty], np.array([part[0] for part in parts])).tolist()
    kinds = groupby(
        lambda pair: (len(pair[1]) > LARGE, pair[0] in stored), zip(keys, parts, strict=True)
    )
    assert ((True, False) in kinds, stored.keys() <= set(keys)) == (False, True)
    for key, part in (pair for kind in kinds.values() for pair in kind[:: len(kind) // 2 + 1]):
        guess = guess_to_store(difficulty, part)
        row = set_colors(unpack(int(part[0]), difficulty), OPENINGS[difficulty])
        assert stored.get(key) == (guess and pack(guess))
        assert create_better_guess([row], difficulty) == after_opening(part, difficulty)


def test_the_book_is_under_1_mb():
    assert sum(page.stat().st_size for page in BOOK.iterdir()) < 1_000_000


def test_difficulty_8_takes_at_most_3_123_guesses_and_4():
    record = exact_record(8, int)
    assert (record.games, record.mean <= 3.123, record.longest) == (66744, True, 4)


def test_a_row_that_cannot_occur_is_not_answered_from_the_book():
    assert create_better_guess([info("5%36%492 .Y......")], 8)
    with pytest.raises(NoSecretFits):
        create_better_guess([info("5%36%492 ....Y...")], 8)


def test_a_record_gives_the_mean_and_its_standard_error():
    record = Record(Counter({2: 1, 3: 2, 4: 1}), seconds=1.0)
    assert (record.games, record.mean, record.longest) == (4, 3, 4)
    assert record.standard_error == pytest.approx((2 / 3 / 4) ** 0.5)
    assert Record(Counter({3: 1}), seconds=1.0).standard_error is None


def test_a_gap_is_taken_game_by_game():
    leader, other = (Record(Counter(), in_order=bytes(games)) for games in ([2, 9, 4], [3, 9, 6]))
    assert other.behind(leader) == pytest.approx((1, 1 / 3**0.5))


def test_a_lost_game_is_reported_and_counts_as_100_guesses():
    record = compete(lambda history: "1+2*3=7", ["1+1+1=3", "1+2*3=7"])
    assert record.losses == (Loss("1+1+1=3", "no win after 100 guesses"),)
    assert (record.mean, record.longest, list(record.in_order)) == (50.5, 100, [100, 1])


def test_three_timeouts_running_forfeit_the_remaining_games():
    def hang(history):
        raise TimeoutError("hung")

    reasons = [loss.reason for loss in compete(hang, ["1+2*3=7"] * 4).losses]
    assert reasons == ["hung"] * 3 + ["not played, after 3 timeouts in a row"]
