"""The largest work that is allowed, and how long a roll at another table waits for it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from .servers import abilgen, fill
from .timing import Roller, Row


def meanwhile(roller, what, *tasks):
    """Roll ten times a second until the tasks are done. Gives the row, and the tasks' results."""
    # Begun beforehand, or a long wait could fall on a request that is not timed.
    roller.prepare(600)
    idle = median(roller.step() for _ in range(30))
    started, waits = time.perf_counter(), []

    with ThreadPoolExecutor(len(tasks)) as pool:
        running = [pool.submit(task) for task in tasks]

        while not waits or not all(each.done() for each in running):
            waits.append(roller.step())
            time.sleep(0.1)

    detail = f"{max(waits):.0f} ms against {idle:.2f} ms, in {time.perf_counter() - started:.1f} s"
    row = Row(f"the longest roll during {what}, against idle", max(waits) / idle, 100, detail)

    return row, [each.result() for each in running]


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()

    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def large_campaign(sized):
    with abilgen() as server:
        (links,) = fill(server.variables, 1, full_log=sized(20), finished=sized(1980))
        everyone = f"{len(links['players']):,} characters"
        roller, gm, files = Roller(server), server.visitor(), {}

        row, (screen,) = meanwhile(roller, "the largest GM screen", partial(gm.get, links["gm"]))
        assert screen.status == 200
        yield row

        for name in ("export.json", "party.csv", "log.csv"):
            row, (reply,) = meanwhile(roller, name, partial(gm.send, "GET", screen.path + name))
            assert reply.status == 200
            files[name] = reply.body
            yield row

        detail = f"export.json is {len(files['export.json']) / 1e6:.0f} MB"
        yield Row("peak memory through every export, MB", peak_megabytes(server), 150, detail)

        for button in ("Level up everyone", "Take back a level"):
            row, (page,) = meanwhile(roller, button, partial(gm.press, button))
            assert everyone in page.text
            yield row

        row, (page,) = meanwhile(roller, "an import", partial(gm.upload, files["export.json"]))
        assert f"Imported: {everyone}" in page.text
        yield row


def crowd(sized):
    with abilgen() as server:
        visits = [partial(server.visitor().get, "/odds/") for _ in range(sized(30))]
        row, pages = meanwhile(Roller(server), f"{len(visits)} visits to /odds/", *visits)
        row.detail += f"; {sum(page.status != 200 for page in pages)} were refused"

        yield row
