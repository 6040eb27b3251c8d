"""Links as they are handed to other people."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from ..hosting.reach import tunnel
from ..models import Campaign
from ..rules.character.state import Standing


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def is_local(self) -> bool:
        """Whether it would work only on the computer that runs the app."""
        host = urlsplit(self.url).hostname or ""

        with suppress(ValueError):
            return ip_address(host).is_loopback

        return host == "localhost" or host.endswith(".localhost")

    @property
    def qr_code(self) -> SafeString:
        return _qr_code(self.url)


@lru_cache(maxsize=256)
def _qr_code(url: str) -> SafeString:
    # Dark on light in either theme, since not every scanner reads the reverse.
    code = segno.make_qr(url)

    return mark_safe(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))


def link(request: HttpRequest, path: str) -> Link:
    origin = settings.ABILGEN_PUBLIC_URL

    return Link(origin + path if origin else request.build_absolute_uri(path))


def has_players_from_before(campaign: Campaign) -> bool:
    """Whether anyone began before this run's tunnel opened, and so has a link that is dead."""
    since = tunnel.opened_at

    return bool(
        since
        and campaign.characters.filter(standing=Standing.ACTIVE, created_at__lt=since).exists()
    )


def address_is_new(campaign: Campaign) -> bool:
    """The same, until the GM looks up their links."""
    looked = {"character": None, "at__gt": tunnel.opened_at, "data__about": "links"}

    return has_players_from_before(campaign) and not campaign.log.filter(**looked).exists()


@lru_cache(maxsize=256)
def links_panel(**facts: Hashable) -> SafeString:
    """The top of the GM's screen, which every poll sends and few change."""
    return render_to_string("gm/links.html", facts)
