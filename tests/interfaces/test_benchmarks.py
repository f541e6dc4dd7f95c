import sys
from contextlib import suppress
from itertools import count

import pytest

from benchmarks.caps import OutOfTime, capped_time
from benchmarks.speed import identities, timing
from benchmarks.speed.rows import Row


def test_no_pair_of_formulas_gets_a_wrong_answer():
    judge = identities.ours()
    answers = {pair: judge(pair.left, pair.right) for pair in identities.pairs()}
    assert [pair for pair, answer in answers.items() if answer is (not pair.is_equal)] == []
    assert set(answers.values()) >= {True, False}


def test_a_command_that_fails_gives_no_time():
    with pytest.raises(SystemExit, match="status 1"):
        timing.python("-c", "1 / 0", statuses=(0, 1))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time")
def test_a_cap_on_time_stops_a_loop_that_catches_every_exception():
    def spin():
        with suppress(Exception):
            for _ in count():
                pass

    with pytest.raises(OutOfTime, match=r"0\.05 s"), capped_time(0.05, is_fatal=False):
        spin()


def test_a_row_says_when_its_aim_is_missed():
    assert str(Row("a", "b", 0.02, "c", 1, 1 / 80)).endswith("| 1/50 | 1/80, missed |")
    assert str(Row("a", "b", 0.5, "c", 1, 0.5)) == "| a | b | 0.5 s | c | 1 s | 0.5 | 0.5 |"
