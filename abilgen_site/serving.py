"""Serving the app with waitress, on this computer, to the table's network or through a tunnel."""

import errno
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from ipaddress import ip_network

import segno
import waitress
from django.conf import settings
from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.http.request import split_domain_port

from characters.hosting.reach import tunnel

from . import cloudflared, database
from .addresses import lan_addresses

_EVERYWHERE = ("0.0.0.0", "::")

# Every phone keeps several open. select() on Windows stops at 512.
_CONNECTIONS = 500 if sys.platform == "win32" else 1000

# Enough that a roll still gets one while a whole club waits for its odds.
_THREADS = 40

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


def serve(listener: Listener, tunnel_program: str | None = None) -> None:
    settings.ALLOWED_HOSTS += [listener.own_host, *listener.lan_hosts]

    if listener.lan_hosts and not settings.ABILGEN_PUBLIC_URL:
        settings.ABILGEN_PUBLIC_URL = listener.url(listener.lan_hosts[0])

    _allow_open_files(4 * _CONNECTIONS)

    # This thread's connection stays open. It keeps SQLite's -shm file, without which a full disk
    # could not even be read.
    with _until_stopped(), _shared(listener, tunnel_program) if tunnel_program else nullcontext():
        application = get_internal_wsgi_application()
        _announce(listener)

        waitress.serve(
            application,
            sockets=[listener.socket],
            threads=_THREADS,
            connection_limit=_CONNECTIONS,
            asyncore_use_poll=True,
            channel_timeout=30,
            # Above our own limit, so that it is our page that explains a large import.
            max_request_body_size=2 * settings.LARGEST_IMPORT,
            # Our middleware decides which proxies to believe, the same way under any server.
            clear_untrusted_proxy_headers=False,
        )


@contextmanager
def _shared(listener: Listener, program: str) -> Iterator[None]:
    print("Opening a tunnel through Cloudflare. That takes a few seconds.", file=sys.stderr)

    with cloudflared.opened(program, listener.url(listener.own_host)) as host:
        settings.ABILGEN_PUBLIC_URL = f"https://{host}"
        settings.ALLOWED_HOSTS += [split_domain_port(host)[0]]
        settings.CSRF_TRUSTED_ORIGINS = [settings.ABILGEN_PUBLIC_URL]

        # The tunnel comes from this computer, and names each visitor in X-Forwarded-For.
        own = socket.getaddrinfo(listener.own_host.strip("[]"), None)
        settings.ABILGEN_TRUSTED_PROXIES += [ip_network(found[4][0]) for found in own]

        yield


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
    public = f"{settings.ABILGEN_PUBLIC_URL}/"

    print(f"Abilgen is at {listener.url(listener.own_host)}/")

    if tunnel.host:
        print(f"Players anywhere can open {public}")
        segno.make_qr(public).terminal(compact=True, border=2)
        print("Their traffic passes through Cloudflare, which can read it.")
        print("The address lasts for this run only. Go on using the first one yourself.")
    elif listener.lan_hosts:
        print(f"Phones on this network can open {public}")
        segno.make_qr(public).terminal(compact=True, border=2)

        for other in listener.lan_hosts[1:]:
            print(f"If they cannot, start again with --host {other} and open that address.")

    print(f"Data is kept in {settings.ABILGEN_DATA_DIR}. Press Ctrl+C to stop.")
