"""What the pages know of the tunnel that `abilgen --share` opens."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest


@dataclass
class Tunnel:
    # Blank unless the app is shared.
    host: str = ""
    opened_at: datetime | None = None
    trouble: str = ""


tunnel = Tunnel()


def is_from_outside(request: HttpRequest) -> bool:
    """A visitor cannot take off the header that the tunnel adds."""
    return bool(tunnel.host) and (
        "X-Forwarded-For" in request.headers or request.get_host() == tunnel.host
    )
