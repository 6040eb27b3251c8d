"""Each measurement yields rows: what, the figure, the most that it should be, and the detail."""

import json
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from threading import Barrier
from urllib.parse import urlencode

from ..person import HTMX
from ..processes import run
from .odds import HEAVY

SAMPLES = 300


def timed(visitor, method, path, fields=None, headers=HTMX, status=200):
    """Milliseconds for one request. The reply is checked, but outside the timing."""
    body = urlencode(fields or {}, doseq=True)
    started = time.perf_counter()
    page = visitor.send(method, path, body, headers)
    elapsed = time.perf_counter() - started

    assert page.status == status
    assert b"out of date" not in page.body
    assert b"errorlist" not in page.body

    return elapsed * 1000


def roll_presses(visitor, link, name):
    """Begin a character, and list the presses that roll its five one at a time."""
    path, fields = visitor.join(link, name).page.form("Roll one")
    start = int(fields["position"][0])

    return [(path, fields | {"position": start + rolled}) for rolled in range(5)]


def each_player(server, link):
    for number in range(SAMPLES // 5):
        player = server.visitor()
        yield player, roll_presses(player, link, f"Hero {number}")


def ratio(what, slow, fast, goal):
    slow, fast = median(slow), median(fast)

    return what, slow / fast, goal, f"{slow:.2f} ms against {fast:.2f} ms"


def fill(server, *arguments):
    variables = server.variables | {"DJANGO_SETTINGS_MODULE": "abilgen_site.settings"}
    result = run(
        "-m", "tests.benchmarks.fill", *arguments, variables=variables, command=[sys.executable]
    )
    assert not result.returncode, result.stderr

    return json.loads(result.stdout)


def megabytes(server, which):
    status = Path(f"/proc/{server.process.pid}/status").read_text()

    return int(re.search(rf"{which}:\s+(\d+)", status)[1]) * 1024 / 1e6


def roll_step_times(server):
    """A roll step's time, each time that one is asked for."""
    link = server.visitor().create()

    while True:
        for player, presses in each_player(server, link):
            for press in presses:
                yield timed(player, "POST", *press)


def roll_steps(server):
    gm = server.visitor()
    link, typed_link = gm.create(), gm.create(real_dice="on")
    rolls, bare, rerolls = [], [], []

    for player, presses in each_player(server, link):
        for path, fields in presses:
            bare.append(timed(player, "POST", "/bare/", fields))
            rolls.append(timed(player, "POST", path, fields))

        player.join(typed_link).press(dice="real")
        finishing = player.type(17, 18, 18, 10, 10).form("Let the app finish")
        rerolls.append(timed(player, "POST", *finishing))

    yield ratio("a roll step, against a bare view with one insert", rolls, bare, 3)
    yield ratio("the 1-in-1,679,616 reroll, against a roll step", rerolls, rolls, 3)


def gm_screens(server):
    gms = {size: server.visitor() for size in (500, 50, 5)}

    for size, gm in gms.items():
        link = gm.create()

        for number in range(size):
            server.visitor().join(link, f"Hero {number}").finish()

    times = {size: [] for size in gms}

    for _ in range(40):
        for size, gm in gms.items():
            times[size].append(timed(gm, "GET", gm.screen, headers=None))

    yield ratio("the GM screen with 500 characters, against 50", times[500], times[50], 1.5)
    yield "the GM screen with 5 characters, ms", median(times[5]), None, ""


def npcs(server):
    visitor, times = server.visitor(), {100: [], 1: []}

    for _ in range(20):
        for count, own in times.items():
            own.append(timed(visitor, "GET", f"/roll/?count={count}", headers=None))

    yield ratio("100 characters from /roll/, against one", *times.values(), 20)


def large_log(full, empty):
    rows = fill(full, 225, "500x0")["rows"]

    times = {full: [], empty: []}
    players = [each_player(server, server.visitor().create()) for server in times]

    for pair in zip(*players, strict=True):
        for server, (player, presses) in zip(times, pair, strict=True):
            times[server] += [timed(player, "POST", *press) for press in presses]

    yield ratio(f"a roll step with {rows:,} log rows, against none", *times.values(), 1.2)


def first_page(server):
    player, link = server.visitor(), server.visitor().create()
    page = player.get(link)
    assets = page.assets

    # Browsers ask for Brotli only over HTTPS, so a phone on the table's Wi-Fi gets gzip.
    replies = [player.get(asset, {"Accept-Encoding": "gzip"}) for asset in assets]
    size = sum(len(reply.body) + len(str(reply.headers)) for reply in (page, *replies))

    assert all("immutable" in reply.headers["Cache-Control"] for reply in replies)

    yield "a player's first page and its assets, KB", size / 1000, 40, "gzip, with headers"


def fifty_players(server):
    link, start = server.visitor().create(), Barrier(50)
    players = [server.visitor() for _ in range(50)]
    presses = [[p for n in range(4) for p in roll_presses(v, link, f"Hero {n}")] for v in players]

    def play(player, own):
        start.wait()
        return [timed(player, "POST", *press) for press in own]

    started = time.perf_counter()

    with ThreadPoolExecutor(50) as pool:
        times = [ms for own in pool.map(play, players, presses) for ms in own]

    rate = len(times) / (time.perf_counter() - started)

    for player in players:
        player.reload()
        player.finish()

    yield "roll steps a second, 50 players with no pause", rate, None, ""
    yield "their 99th percentile, ms", quantiles(times, n=100)[98], None, ""
    yield "the server's memory afterwards, MB", megabytes(server, "VmRSS"), 120, "resident"


def odds():
    def cold(work):
        result = run("-m", "tests.benchmarks.odds", work, variables={}, command=[sys.executable])
        result.check_returncode()

        return float(result.stdout) * 1000

    pairs = [(cold("balanced"), cold("icepool")) for _ in range(7)]
    slowest = max(median(cold(name) for _ in range(3)) for name in HEAVY)

    yield ratio("balanced odds from cold, against icepool's ranks", *zip(*pairs, strict=True), 3)
    yield "the slowest accepted rules from cold, ms", slowest, 1000, ""
