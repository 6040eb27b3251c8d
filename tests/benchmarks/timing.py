"""Timing requests, and the rows in which the figures are printed."""

import time
from collections import deque
from dataclasses import dataclass
from statistics import median
from urllib.parse import urlencode

from ..person import HTMX, RemoteVisitor


@dataclass
class Row:
    what: str
    figure: float
    goal: float
    detail: str

    def __str__(self):
        verdict = "met" if self.figure <= self.goal else "MISSED"
        goal = f"{verdict} (at most {self.goal})"

        return f"{self.what:<64}{self.figure:>8.2f}  {goal:<22}{self.detail}"


def ratio(what, slow, fast, goal):
    """The median of one series of times against the median of another."""
    slow, fast = median(slow), median(fast)

    return Row(what, slow / fast, goal, f"{slow:.2f} ms against {fast:.2f} ms")


def timed(visitor, method, path, fields=None, headers=HTMX, status=200):
    """Milliseconds for one request. The reply is checked, but outside the timing."""
    body = urlencode(fields or {}, doseq=True)
    started = time.perf_counter()
    page = visitor.send(method, path, body, headers)
    elapsed = time.perf_counter() - started

    assert page.status == status, f"{path} answered {page.status}"
    assert b"out of date" not in page.body
    assert b"errorlist" not in page.body

    return elapsed * 1000


def roll_presses(page):
    """The five presses of Roll one that a new character has before it."""
    path, fields = page.form("Roll one")
    start = int(fields["position"][0])

    return [(path, fields | {"position": start + rolled}) for rolled in range(5)]


def level_up_form(page):
    offered = [box.attrs["value"] for box in page.select("[name=abilities]:enabled")]

    return page.form("Roll for", abilities=offered[:2])


class Roller:
    """Roll steps at a table of their own, which most other work is measured against."""

    def __init__(self, server):
        gm = server.visitor()
        self.link = gm.create()
        self.port, self.connection = server.port, gm.connection
        self.waiting = deque()

    def prepare(self, count):
        """Begin enough characters for so many steps."""
        while len(self.waiting) < count:
            player = RemoteVisitor(self.port, self.connection).join(self.link)
            self.waiting.extend((player, *press) for press in roll_presses(player.page))

    def next_press(self):
        self.prepare(1)

        return self.waiting.popleft()

    def step(self):
        player, path, fields = self.next_press()

        return timed(player, "POST", path, fields)

    def compare(self, what, times, goal):
        """Take a roll step after each time that `times` yields, so both meet the same noise."""
        own, steps = zip(*((each, self.step()) for each in times), strict=True)

        return ratio(f"{what}, against a roll step", own, steps, goal)
