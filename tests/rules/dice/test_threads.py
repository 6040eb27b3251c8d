import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from characters.rules.dice import chances, parse, weights

POOLS = [parse(text) for text in ("4d6b3", "5d6b3", "4d6w3", "5d6dl1dh1", "4d8b3", "6d4b4")]


@pytest.fixture
def _switching_at_every_chance():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("_switching_at_every_chance")
def test_odds_worked_out_in_many_threads_are_those_of_one():
    uncached, start = weights.__wrapped__, Barrier(len(POOLS))
    alone = [uncached(dice) for dice in POOLS]

    def work(dice):
        start.wait(timeout=60)
        return [uncached(dice) for _ in range(25)]

    with ThreadPoolExecutor(len(POOLS)) as threads:
        assert list(threads.map(work, POOLS)) == [[figures] * 25 for figures in alone]


def test_only_one_thread_at_a_time_is_inside_icepool(monkeypatch):
    inside, crowds, work = [], [], chances._pool_total

    def watched(pool):
        inside.append(pool)
        time.sleep(0.01)  # Lets every other thread run.
        crowds.append(len(inside))
        inside.remove(pool)

        return work(pool)

    monkeypatch.setattr(chances, "_pool_total", watched)

    with ThreadPoolExecutor(len(POOLS)) as threads:
        list(threads.map(weights.__wrapped__, POOLS))

    assert crowds == [1] * len(POOLS)
