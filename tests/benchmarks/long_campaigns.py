"""Large campaigns and long logs: what their own pages cost, and what they cost other tables."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import islice
from statistics import median

from .measures import fill, megabytes, ratio, roll_step_times, timed


class Table:
    def __init__(self, server, *kinds):
        (links,) = fill(server, 1, *kinds)["campaigns"]

        self.gm, self.player, self.links = server.visitor(), server.visitor(), links["players"]
        self.path = self.gm.get(links["gm"]).path

    def screen(self):
        return timed(self.gm, "GET", self.path, headers=None)

    def poll_address(self):
        return self.gm.get(self.path).attribute("#live", "hx-get")

    def press_and_poll(self, player):
        form, poll = self.player.get(self.links[player]).form(), self.poll_address()

        return timed(self.player, "POST", *form), timed(self.gm, "GET", poll)


def screens(server):
    rolls = roll_step_times(server)
    finished, rolling = Table(server, "50x0"), Table(server, "50x1")
    steps, whole, polls = [], [], []

    for player in range(50):
        steps += islice(rolls, 3)
        whole.append(finished.screen())
        polls.append(rolling.press_and_poll(player)[1])

    yield ratio("a poll after one press, against a roll step", polls, steps, 2)
    yield ratio("the screen with 50 finished, against a roll step", whole, steps, 6)

    for size in (5, 2000):
        table = Table(server, f"{size}x0")
        poll = table.poll_address()
        pairs = [(timed(table.gm, "GET", poll, status=204), next(rolls)) for _ in range(200)]

        yield ratio(
            f"an unchanged poll with {size:,}, against a roll step", *zip(*pairs, strict=True), 0.4
        )


def long_logs(server):
    long, short = Table(server, "50x4990"), Table(server, "50x50")
    times = {table: [] for table in (long, short)}

    for player in range(50):
        for table, own in times.items():
            own.append((table.screen(), *table.press_and_poll(player)))

    for place, what in enumerate(("the screen", "a press", "a poll")):
        series = ([each[place] for each in own] for own in times.values())

        yield ratio(f"{what} with 5,000-entry logs, against 50", *series, 3)


def first_replay(server):
    (links,) = fill(server, 1, "50x4990")["campaigns"]
    gm = server.visitor()
    path = gm.send("GET", links["gm"]).headers["Location"]

    yield (
        "that screen with nothing yet replayed, ms",
        timed(gm, "GET", path, headers=None),
        None,
        "",
    )


def party_actions(server):
    table, rolls = Table(server, "1900x0", "100x4990"), roll_step_times(server)
    idle, waits = median(islice(rolls, 100)), []

    with ThreadPoolExecutor(1) as pool:
        for button in ("Level up everyone", "Withdraw a level"):
            action = pool.submit(table.gm.press, button)

            while not action.done():
                waits.append(next(rolls))

            assert "2,000 characters" in action.result().text

    what = "the longest roll during a party action, against idle"

    yield ratio(what, [max(waits)], [idle], 30)


def exports(server):
    table, sizes = Table(server, "1900x0", "100x4990"), []
    cookie = "; ".join(f"{name}={c.coded_value}" for name, c in table.gm.cookies.items())

    for name in ("export.json", "party.csv", "log.csv"):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=600)
        connection.request("GET", table.path + name, headers={"Cookie": cookie})
        reply = connection.getresponse()
        assert reply.status == 200
        sizes.append(sum(map(len, iter(lambda reply=reply: reply.read(65536), b""))))
        connection.close()

    detail = f"at its peak; export.json is {sizes[0] / 1e6:.0f} MB"

    yield "the server's memory through every export, MB", megabytes(server, "VmHWM"), 150, detail


def imports(server):
    table, rolls = Table(server, "2000x45"), roll_step_times(server)
    file = table.gm.send("GET", f"{table.path}export.json").body
    idle, waits, started = median(islice(rolls, 100)), [], time.perf_counter()

    with ThreadPoolExecutor(1) as pool:
        action = pool.submit(server.visitor().upload, file)

        while not action.done():
            waits.append(next(rolls))
            time.sleep(0.05)

    assert "Imported: 2,000 characters" in action.result().text

    detail = f"{len(file) / 1e6:.0f} MB; memory peaked at {megabytes(server, 'VmHWM'):.0f} MB"

    yield "importing 2,000 characters, s", time.perf_counter() - started, None, detail
    yield ratio("the longest roll meanwhile, against idle", [max(waits)], [idle], 30)
