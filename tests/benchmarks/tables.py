"""Many tables at a real pace: each page polls as it would, and each player rolls every 10 s."""

import asyncio
import re
import time
from collections import Counter
from html import unescape
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from ..person import FORM
from .measures import fill

PRESS_SECONDS, GM_SECONDS, PLAYER_SECONDS = 10, 1.5, 3
SECONDS = 20
SIZES = (50, 75, 100, 150)


class Browser:
    """One connection, opened again whenever the server closes it."""

    def __init__(self, visitor, counts):
        self.port, self.counts, self.streams = visitor.connection.port, counts, None
        self.cookie = "; ".join(f"{name}={c.coded_value}" for name, c in visitor.cookies.items())
        self.lock = asyncio.Lock()
        self.follow(visitor.page.body)
        visitor.connection.close()

    def follow(self, body):
        self.poll = unescape(re.search(rb'hx-get="([^"]*seen=[^"]*)"', body)[1].decode())

    async def send(self, method, path, body=""):
        async with self.lock:
            if not self.streams:
                self.streams = await asyncio.open_connection("127.0.0.1", self.port)
                self.counts["connections"] += 1

            reader, writer = self.streams
            writer.write(
                f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nHX-Request: true\r\n"
                f"Cookie: {self.cookie}\r\nContent-Type: {FORM}\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            assert head[9:12] in (b"200", b"204"), head
            self.counts["requests"] += 1

            if head[9:12] == b"200":
                length = int(re.search(rb"Content-Length: (\d+)", head)[1])
                self.follow(reply := await reader.readexactly(length))
                assert b"out of date" not in reply

            if b"Connection: close" in head:
                self.close()

    def close(self):
        if self.streams:
            self.streams[1].close()
            self.streams = None


async def every(seconds, rng, work, pause=True):
    """A poll waits for its reply before it counts the pause, and a player does not."""
    started = time.perf_counter()
    due = rng.uniform(0, seconds)

    while due < SECONDS:
        await asyncio.sleep(started + due - time.perf_counter())
        await work()
        due = (time.perf_counter() - started if pause else due) + seconds


async def play(server, tables):
    rng, counts, times, browsers, routines = Random(1), Counter(), [], [], []

    def open_page(path, seconds):
        visitor = server.visitor()
        page = visitor.get(path)
        browsers.append(browser := Browser(visitor, counts))
        routines.append(every(seconds, rng, lambda: browser.send("GET", browser.poll)))

        return browser, page

    def roller(browser, page):
        path, fields = page.form("Roll one")
        fields["position"] = int(fields["position"][0])

        async def roll():
            started = time.perf_counter()
            await browser.send("POST", path, urlencode(fields, doseq=True))
            times.append((time.perf_counter() - started) * 1000)
            fields["position"] = re.search(r"seen=\d+-(\d+)", browser.poll)[1]

        return roll

    for links in fill(server, tables, "5x1")["campaigns"]:
        open_page(links["gm"], GM_SECONDS)

        for link in links["players"]:
            roll = roller(*open_page(link, PLAYER_SECONDS))
            routines.append(every(PRESS_SECONDS, rng, roll, pause=False))

    await asyncio.gather(*routines)

    for browser in browsers:
        browser.close()

    return times, counts


def tables(server):
    """Idle is the median with so few tables that hardly any two requests meet."""
    idle = median(asyncio.run(play(server, 5))[0])

    yield "an idle roll, ms", idle, None, ""

    for size in SIZES:
        times, counts = asyncio.run(play(server, size))
        slow = quantiles(times, n=100)[98]
        detail = (
            f"{slow:.0f} ms; each second, {counts['requests'] / SECONDS:.0f} requests "
            f"and {counts['connections'] / SECONDS:.0f} new connections"
        )

        yield f"a roll's 99th percentile with {size} tables, against idle", slow / idle, 10, detail
