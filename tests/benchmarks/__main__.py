"""`make bench`: the figures in docs/performance.md. It needs Linux, to read the server's memory."""

import sys
import tempfile
from contextlib import contextmanager
from itertools import chain

from django.conf import settings

from ..processes import ABILGEN, Server, own_settings
from . import long_campaigns, measures, tables

WITH_BARE_VIEW = (sys.executable, "-m", "tests.benchmarks.server")


@contextmanager
def fresh_server(command=ABILGEN):
    with (
        tempfile.TemporaryDirectory() as folder,
        own_settings(folder) as variables,
        Server(variables, command) as server,
    ):
        yield server


def alone(measure, command=ABILGEN):
    def rows():
        with fresh_server(command) as server:
            yield from measure(server)

    return rows


def large_log():
    with fresh_server() as full, fresh_server() as empty:
        yield from measures.large_log(full, empty)


# Arguments pick among these. With none, all are run.
GROUPS = {
    "rolls": alone(measures.roll_steps, WITH_BARE_VIEW),
    "party-size": alone(measures.gm_screens),
    "npcs": alone(measures.npcs),
    "large-log": large_log,
    "first-page": alone(measures.first_page),
    "fifty-players": alone(measures.fifty_players),
    "screens": alone(long_campaigns.screens),
    "long-logs": alone(long_campaigns.long_logs),
    "first-replay": alone(long_campaigns.first_replay),
    "party-actions": alone(long_campaigns.party_actions),
    "exports": alone(long_campaigns.exports),
    "imports": alone(long_campaigns.imports),
    "tables": alone(tables.tables),
    "odds": measures.odds,
}


settings.configure()

for what, figure, goal, detail in chain.from_iterable(GROUPS[n]() for n in sys.argv[1:] or GROUPS):
    verdict = "" if goal is None else f"{'met' if figure <= goal else 'MISSED'} (at most {goal})"
    print(f"{what:<54}{figure:>8.2f}  {verdict:<22}{detail}", flush=True)
