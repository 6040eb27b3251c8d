import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from characters.rules.dice import chances, parse, weights

DICE = [parse(text) for text in ("4d6b3", "5d6b3", "4d6w3", "5d6dl1dh1", "4d8b3", "6d4b4")]


@pytest.fixture
def _switching_at_every_chance():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("_switching_at_every_chance")
def test_odds_worked_out_in_many_threads_are_those_of_one():
    uncached, start = weights.__wrapped__, Barrier(len(DICE))
    alone = [uncached(dice) for dice in DICE]

    def work(dice):
        start.wait(timeout=60)
        return [uncached(dice) for _ in range(25)]

    with ThreadPoolExecutor(len(DICE)) as threads:
        assert list(threads.map(work, DICE)) == [[figures] * 25 for figures in alone]


def test_only_one_thread_at_a_time_is_inside_icepool(monkeypatch):
    inside, crowds, work = [], [], chances._group_total

    def watched(group):
        inside.append(group)
        time.sleep(0.01)  # Lets every other thread run.
        crowds.append(len(inside))
        inside.remove(group)

        return work(group)

    monkeypatch.setattr(chances, "_group_total", watched)

    with ThreadPoolExecutor(len(DICE)) as threads:
        list(threads.map(weights.__wrapped__, DICE))

    assert crowds == [1] * len(DICE)
