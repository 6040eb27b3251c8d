"""One request to a webhook, and what its reply means."""

import json
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings

TIMEOUT_SECONDS = 8

_NO_LINK_PREVIEWS = 1 << 2
_LONGEST_WAIT = 3600

# With no version, Discord answers as v6, which gives its waits in milliseconds.
_API = "/api/v10"

# Discord's own codes, in the body of a refusal.
_UNKNOWN_MESSAGE = 10008
_BLOCKED_BY_CLOUDFLARE = 40333
_THREAD_IS_ARCHIVED = 50083

# Tests put a stand-in's address here.
origin = "https://discord.com"


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


@dataclass(frozen=True)
class Reply:
    # 0 if there was no answer.
    status: int
    body: dict[str, Any] = field(default_factory=dict)

    # How many seconds Discord asks us to leave before the next request.
    wait: float = 0

    # False if the request never left, as when the connection was refused.
    was_sent: bool = True

    @property
    def message_id(self) -> str:
        given = str(self.body.get("id"))

        return given if given.isdecimal() and len(given) <= 32 else ""

    @property
    def message_is_gone(self) -> bool:
        """Somebody deleted it in Discord. The webhook itself is sound."""
        return self.status == 404 and self.body.get("code") == _UNKNOWN_MESSAGE

    @property
    def thread_is_archived(self) -> bool:
        """Nothing in it can be edited, until a new post reopens it."""
        return self.status == 400 and self.body.get("code") == _THREAD_IS_ARCHIVED

    @property
    def is_blocked(self) -> bool:
        """Cloudflare turned it away before Discord saw it. Its own error pages have no code."""
        return self.status == 403 and self.body.get("code") in (_BLOCKED_BY_CLOUDFLARE, None)

    @property
    def had_no_effect(self) -> bool:
        """For certain. After silence or a server's error, the request may have been carried out."""
        return not self.was_sent or 300 <= self.status < 500

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_final(self) -> bool:
        """Whether it would be of no use to send the same again."""
        return self.is_success or self.status in (400, 413)

    @property
    def is_stop(self) -> bool:
        """Discord bans an address that goes on after one of these."""
        return self.status in (401, 403, 404) and not (self.message_is_gone or self.is_blocked)


def send(url: str, content: str, message_id: str = "") -> Reply:
    """Post a message or, with its id, edit one."""
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}

    request = Request(
        _address(url, message_id),
        json.dumps(body).encode(),
        {
            "Content-Type": "application/json",
            "User-Agent": f"DiscordBot ({_home()}, {version('abilgen')})",
        },
        method="PATCH" if message_id else "POST",
    )

    try:
        return _read(_open(request))
    except URLError:
        # urllib raises this only while it connects and sends, and not while it awaits the answer.
        return Reply(0, was_sent=False)
    except (OSError, HTTPException):
        return Reply(0)


def _address(url: str, message_id: str) -> str:
    webhook, _, thread = url.partition("/webhooks/")[2].partition("?")
    address = f"{origin}{_API}/webhooks/{webhook}"

    if message_id:
        return f"{address}/messages/{message_id}?{thread}".removesuffix("?")

    # Only a post that waits is told its message's id.
    return f"{address}?wait=true&{thread}".removesuffix("&")


def _home() -> str:
    return str(settings.ABILGEN_PUBLIC_URL or "http://localhost")


def _open(request: Request) -> Any:
    try:
        return build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS)
    except HTTPError as refusal:
        return refusal


def _read(response: Any) -> Reply:
    body: dict[str, Any] = {}
    headers, wait = response.headers, 0.0

    with closing(response), suppress(ValueError, TypeError):
        body = dict(json.loads(response.read(100_000)))

    with suppress(ValueError, TypeError):
        if response.status == 429:
            wait = 5
            wait = float(body.get("retry_after", headers["Retry-After"]))
        elif headers["X-RateLimit-Remaining"] == "0":
            wait = float(headers["X-RateLimit-Reset-After"])

    return Reply(response.status, body, min(_LONGEST_WAIT, max(0, wait)))
