"""Serving the app with waitress, on this computer or to the table's network."""

import errno
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import segno
import waitress
from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application

from characters import heavy

from . import database
from .addresses import lan_addresses

_EVERYWHERE = ("0.0.0.0", "::")

# Every phone keeps several open. select() on Windows stops at 512.
_CONNECTIONS = 500 if sys.platform == "win32" else 1000

_REFUSALS: dict[int | None, str] = {
    errno.EADDRINUSE: "it is already in use",
    errno.EACCES: "it is reserved",
}


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    own_host: str
    lan_hosts: list[str]

    def url(self, host: str) -> str:
        return f"http://{host}:{self.socket.getsockname()[1]}"


def listen(host: str | None, port: int, lan: bool) -> Listener:
    """Take the port first, so that a busy one is reported before anything is changed."""
    host = host or (_EVERYWHERE[0] if lan else "127.0.0.1")
    everywhere = host in _EVERYWHERE
    lan_hosts = lan_addresses() if everywhere else []

    if lan and everywhere and not lan_hosts:
        raise CommandError("This computer is on no network. Join the table's Wi-Fi and try again.")

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        opened = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        reason = _REFUSALS.get(error.errno, "it is not an address of this computer")
        raise CommandError(
            f"Cannot listen on {host} port {port} ({reason}). Choose another with --port or --host."
        ) from None

    own_host = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host

    return Listener(opened, own_host, lan_hosts)


def serve(listener: Listener) -> None:
    settings.ALLOWED_HOSTS += [listener.own_host, *listener.lan_hosts]

    if listener.lan_hosts and not settings.ABILGEN_PUBLIC_URL:
        settings.ABILGEN_PUBLIC_URL = listener.url(listener.lan_hosts[0])

    application = get_wsgi_application()
    _allow_open_files(4 * _CONNECTIONS)

    # This thread's connection stays open. It keeps SQLite's -shm file, without which a full disk
    # could not even be read.
    with _until_stopped():
        _announce(listener)

        waitress.serve(
            application,
            sockets=[listener.socket],
            threads=heavy.THREADS,
            connection_limit=_CONNECTIONS,
            asyncore_use_poll=True,
            channel_timeout=30,
            # Above Django's own limit, so that it is our page that explains a large request.
            max_request_body_size=8 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            # Our middleware decides which proxies to believe, the same way under any server.
            clear_untrusted_proxy_headers=False,
        )


@contextmanager
def _until_stopped() -> Iterator[None]:
    """SIGTERM and a closed terminal do what Ctrl+C does. Under nohup, the second stays ignored."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    usual = [each for each in signals if signal.getsignal(each) is signal.SIG_DFL]

    for each in usual:
        signal.signal(each, signal.default_int_handler)

    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for each in usual:
            signal.signal(each, signal.SIG_DFL)

        database.settle()


def _allow_open_files(wanted: int) -> None:
    """A shell on macOS allows 256, which is fewer than the connections."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)

        if 0 < allowed < wanted:
            raised = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))


def _announce(listener: Listener) -> None:
    print(f"Abilgen is at {listener.url(listener.own_host)}/")

    if listener.lan_hosts:
        print(f"Phones on this network can open {settings.ABILGEN_PUBLIC_URL}/")
        segno.make_qr(f"{settings.ABILGEN_PUBLIC_URL}/").terminal(compact=True, border=2)

        for other in listener.lan_hosts[1:]:
            print(f"If they cannot, start again with --host {other} and open that address.")

    print(f"Data is kept in {settings.ABILGEN_DATA_DIR}. Press Ctrl+C to stop.")
