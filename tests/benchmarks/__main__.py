"""`make bench`: the figures in docs/performance.md. It needs Linux, to read the server's memory."""

import sys
import tempfile
from contextlib import contextmanager

from ..processes import ABILGEN, Server, own_settings
from . import measures

WITH_BARE_VIEW = (sys.executable, "-m", "tests.benchmarks.server")


@contextmanager
def fresh_server(command=ABILGEN):
    with (
        tempfile.TemporaryDirectory() as folder,
        own_settings(folder) as variables,
        Server(variables, command) as server,
    ):
        yield server


def rows():
    with fresh_server(WITH_BARE_VIEW) as server:
        yield from measures.roll_steps(server)
        yield from measures.gm_screens(server)

    with fresh_server() as full, fresh_server() as empty:
        yield from measures.large_log(full, empty)

    with fresh_server() as server:
        yield from measures.first_page(server)
        yield from measures.fifty_players(server)

    yield from measures.odds()


for what, figure, goal, detail in rows():
    verdict = "" if goal is None else f"{'met' if figure <= goal else 'MISSED'} (at most {goal})"
    print(f"{what:<54}{figure:>8.2f}  {verdict:<22}{detail}", flush=True)
