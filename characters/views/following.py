"""Pages that follow the server. Each polls with the revision that it has `seen`."""

import re
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..access import Request
from ..display import party
from ..models import Campaign
from ..store import revisions

Handler = Callable[[HttpRequest], HttpResponse]

_POLLED = re.compile("/(gm|play)/([0-9a-f]+)/")


def is_poll(request: Request) -> bool:
    return bool(request.htmx) and "seen" in request.GET


def no_news(request: Request, revision: str) -> HttpResponse | None:
    if is_poll(request) and request.GET["seen"] == revision:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    return None


def quiet_polls(get_response: Handler) -> Handler:
    """Answer the commonest request of all before the session, CSRF or any model is looked at."""

    def middleware(request: HttpRequest) -> HttpResponse:
        page = _POLLED.fullmatch(request.path)

        if page and request.method == "GET" and "HTTP_HX_REQUEST" in request.META:
            find = revisions.of_slug if page[1] == "gm" else revisions.of_link

            with suppress(DatabaseError):
                if "seen" in request.GET and request.GET["seen"] in find(page[2]):
                    return HttpResponse(
                        status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"}
                    )

        return get_response(request)

    return middleware


def sheets_page(
    request: Request, campaign: Campaign, template: str, context: dict[str, object]
) -> HttpResponse:
    """The party's sheets, for the GM or for a player."""
    revision = revisions.of_campaign(campaign)

    if reply := no_news(request, revision):
        return reply

    sheets = party.sheets(campaign, request.GET.get("page"))

    return render(request, template, context | sheets | {"revision": revision})
