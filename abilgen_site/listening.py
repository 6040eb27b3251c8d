"""The socket that the server listens on: for this computer, or for its networks too."""

import errno
import socket
from dataclasses import dataclass

from django.core.management import CommandError

from characters.hosting.reach import reach

from .addresses import lan_addresses

_EVERYWHERE = ("0.0.0.0", "::")

_REFUSALS: dict[int | None, str] = {
    errno.EADDRINUSE: "it is already in use",
    errno.EACCES: "it is reserved",
}


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    port: int
    own_host: str
    lan_hosts: list[str]

    # Whether --host named its address, which the GM's screen then leaves alone.
    is_fixed: bool

    def tell_reach(self) -> None:
        port = "" if self.port == 80 else f":{self.port}"
        reach.own_origin = f"http://{self.own_host}{port}"
        reach.lan_origins = [f"http://{host}{port}" for host in self.lan_hosts]


def listen(named_host: str | None, port: int, lan: bool) -> Listener:
    """Take the port first, so that a busy one is reported before anything is changed."""
    host = named_host or (_EVERYWHERE[0] if lan else "127.0.0.1")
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

    in_an_address = f"[{host}]" if ":" in host else host.lower()
    own_host = "127.0.0.1" if everywhere else in_an_address

    return Listener(opened, opened.getsockname()[1], own_host, lan_hosts, bool(named_host))
