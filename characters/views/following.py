"""Pages that follow the server. Each polls with the revision that it has `seen`."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render

from ..access import Request
from ..display import party
from ..models import Campaign
from ..store import revisions


def is_poll(request: Request) -> bool:
    return bool(request.htmx) and "seen" in request.GET


def no_news(request: Request, revision: str) -> HttpResponse | None:
    if is_poll(request) and request.GET["seen"].partition(".")[0] == revision:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    return None


def sheets_page(
    request: Request, campaign: Campaign, template: str, context: dict[str, object]
) -> HttpResponse:
    """The party's sheets, for the GM or for a player."""
    revision = revisions.of_campaign(campaign)

    if reply := no_news(request, revision):
        return reply

    sheets = party.sheets(campaign, request.GET.get("page"))

    return render(request, template, context | sheets | {"revision": revision})
