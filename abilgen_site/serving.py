"""Serving the app with waitress, on this computer or to the table's network."""

import errno
import socket
from dataclasses import dataclass

import segno
import waitress
from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection

from .addresses import lan_addresses

_EVERYWHERE = ("0.0.0.0", "::")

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
    connection.close()
    _announce(listener)

    waitress.serve(
        application,
        sockets=[listener.socket],
        threads=4,
        # Every phone keeps several connections open. select() on Windows stops at 512.
        connection_limit=500,
        channel_timeout=30,
        # Above Django's own limit, so that it is our page that explains a large request.
        max_request_body_size=8 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        # Our middleware decides which proxies to believe, the same way under any server.
        clear_untrusted_proxy_headers=False,
    )


def _announce(listener: Listener) -> None:
    print(f"Abilgen is at {listener.url(listener.own_host)}/")

    if listener.lan_hosts:
        print(f"Phones on this network can open {settings.ABILGEN_PUBLIC_URL}/")
        segno.make_qr(f"{settings.ABILGEN_PUBLIC_URL}/").terminal(compact=True, border=2)

        for other in listener.lan_hosts[1:]:
            print(f"If they cannot, start again with --host {other} and open that address.")

    print(f"Data is kept in {settings.ABILGEN_DATA_DIR}. Press Ctrl+C to stop.")
