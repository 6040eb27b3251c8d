"""A Cloudflare quick tunnel, for as long as Abilgen runs."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from threading import Event, Thread
from typing import IO, cast

from django.core.management import CommandError
from django.utils import timezone

from characters.hosting.reach import tunnel

from . import supervisor

_READY_SECONDS = 60
_WATCH_SECONDS = 1

# So many checks in a row must fail, since cloudflared often reconnects within one.
_MISSES = 3

_MISSING = (
    "--share needs Cloudflare's program cloudflared, which is not on the PATH.\n"
    "Install it with `brew install cloudflared` or `winget install Cloudflare.cloudflared`, "
    "or from https://github.com/cloudflare/cloudflared/releases."
)
_STOPPED = (
    "The tunnel has stopped, so players elsewhere cannot reach Abilgen. Every roll is saved. "
    "Stop Abilgen, start it again with --share, and send each player their new link."
)
_LOST = (
    "The tunnel has lost its connection, so players elsewhere cannot reach Abilgen. "
    "It is trying again. Check this computer's network."
)


def find() -> str:
    if not (program := shutil.which("cloudflared")):
        raise CommandError(_MISSING)

    return program


@contextmanager
def opened(program: str, origin: str) -> Iterator[str]:
    """Gives the public host name, once it can be reached."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    arguments = ["tunnel", "--no-autoupdate", "--metrics", f"127.0.0.1:{port}", "--url", origin]
    last_line: deque[str] = deque(maxlen=1)
    done = Event()

    # A session of its own keeps Ctrl+C from reaching it before Abilgen has stopped.
    with subprocess.Popen(
        [sys.executable, "-I", supervisor.__file__, program, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as process:
        lines = filter(str.strip, process.stdout or ())
        (listener := Thread(target=last_line.extend, args=[lines], daemon=True)).start()

        try:
            if not (host := _wait_for_host(process, port)):
                listener.join(1)
                last = "".join(last_line).strip() or "nothing"
                raise CommandError(
                    f"The tunnel did not open. The last that cloudflared said: {last}"
                )

            tunnel.host, tunnel.opened_at = host, timezone.now()
            Thread(target=_watch, args=[process, port, done], daemon=True).start()

            yield host
        finally:
            done.set()
            cast(IO[str], process.stdin).close()


def _wait_for_host(process: subprocess.Popen[str], port: int) -> str | None:
    deadline = time.monotonic() + _READY_SECONDS

    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ValueError, LookupError, TypeError):
            if _ask(port, "/ready") is not None:
                host: str = json.loads(_ask(port, "/quicktunnel") or "")["hostname"].lower()

                if re.fullmatch("[a-z0-9.:-]+", host):
                    return host

        time.sleep(0.1)

    return None


def _watch(process: subprocess.Popen[str], port: int, done: Event) -> None:
    misses = 0

    while tunnel.trouble != _STOPPED and not done.wait(_WATCH_SECONDS):
        misses = misses + 1 if _ask(port, "/ready") is None else 0
        trouble = _STOPPED if process.poll() is not None else _LOST if misses >= _MISSES else ""

        if trouble != tunnel.trouble and not done.is_set():
            tunnel.trouble = trouble
            print(trouble or "The tunnel is connected again, at the same address.")


def _ask(port: int, path: str) -> bytes | None:
    """What cloudflared's own status server answers, if all is well."""
    with (
        suppress(OSError, HTTPException),
        closing(HTTPConnection("127.0.0.1", port, timeout=2)) as connection,
    ):
        connection.request("GET", path)
        reply = connection.getresponse()

        return reply.read() if reply.status == HTTPStatus.OK else None

    return None
