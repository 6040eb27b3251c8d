"""What every request passes through."""

from collections.abc import Callable
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

_PRIVATE_PATHS = ("/gm/", "/join/", "/play/")


def forwarded_headers(get_response: Handler) -> Handler:
    """Believe X-Forwarded-For and X-Forwarded-Proto only from a configured proxy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META

        if not _is_proxy(meta.get("REMOTE_ADDR", "")):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
        elif forwarded := meta.get("HTTP_X_FORWARDED_FOR"):
            # Each proxy appends its peer, and whatever stands before that came from the client.
            hops = [hop.strip() for hop in forwarded.split(",")]
            meta["REMOTE_ADDR"] = next((h for h in reversed(hops) if not _is_proxy(h)), hops[0])

        return get_response(request)

    return middleware


def _is_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in proxy for proxy in settings.ABILGEN_TRUSTED_PROXIES)
    except ValueError:
        return False


def private_pages(get_response: Handler) -> Handler:
    """Keep campaigns out of search engines and caches, so that Back shows the present state."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)

        if request.path.startswith(_PRIVATE_PATHS):
            response["X-Robots-Tag"] = "noindex, nofollow"
            response["Cache-Control"] = "no-store"

        return response

    return middleware
