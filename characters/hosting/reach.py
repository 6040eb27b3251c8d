"""How this server can be reached. Only the `abilgen` command changes it, and only for one run."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from ipaddress import ip_address
from typing import Protocol
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


class Switches(Protocol):
    """What the GM can turn on and off from the screen. A failure is left in `Reach`."""

    @property
    def has_lan(self) -> bool: ...

    @property
    def has_tunnel(self) -> bool: ...

    def set_lan(self, *, on: bool) -> None: ...

    def set_tunnel(self, *, on: bool) -> None: ...


@dataclass
class Reach:
    # Each origin is a scheme, a host and perhaps a port. It is blank if that way in is shut.
    own_origin: str = ""
    lan_origins: list[str] = field(default_factory=list)
    tunnel_origin: str = ""

    is_opening_tunnel: bool = False
    tunnel_opened_at: datetime | None = None

    # The addresses of this computer that the tunnel's requests come from.
    tunnel_peers: list[str] = field(default_factory=list)

    # What is wrong with the tunnel, and why phones could not be let in, for the GM.
    trouble: str = ""
    lan_trouble: str = ""

    switches: Switches | None = field(default=None, repr=False)

    @property
    def public_origin(self) -> str:
        """Where players are sent. If it is blank, links follow each request's own address."""
        return self.tunnel_origin or settings.ABILGEN_PUBLIC_URL or next(iter(self.lan_origins), "")

    def has_host(self, host: str) -> bool:
        """Whether a Host header names one of this run's own addresses."""
        origins = filter(None, [self.own_origin, *self.lan_origins, self.tunnel_origin])

        return host.lower() in (urlsplit(origin).netloc for origin in origins)

    def is_from_outside(self, request: HttpRequest) -> bool:
        """A visitor cannot take off the header that the tunnel adds."""
        return bool(self.tunnel_origin) and (
            "X-Forwarded-For" in request.headers
            or f"https://{request.get_host()}" == self.tunnel_origin
        )

    def switches_for(self, request: HttpRequest) -> Switches | None:
        """Only a browser on this very computer may open it to others."""
        is_hosted = settings.ABILGEN_PUBLIC_URL or settings.ABILGEN_TRUSTED_PROXIES

        # Left to itself, nginx adds no header, but it speaks HTTP/1.0 as no browser does.
        is_relayed = request.META.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
            header in request.headers for header in _PROXY_HEADERS
        )
        host = urlsplit(f"//{request.get_host()}").hostname or ""
        is_here = is_loopback(request.META.get("REMOTE_ADDR", "")) and is_loopback(host)

        return self.switches if is_here and not (is_hosted or is_relayed) else None


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.removeprefix("::ffff:")).is_loopback

    return host == "localhost" or host.endswith(".localhost")


reach = Reach()
