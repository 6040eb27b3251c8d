"""The GM's screen: the shared link, the party and the log, kept up to date."""

from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from .. import access
from ..access import Request, gm_only
from ..display import party
from ..display.links import link
from ..models import Campaign
from ..rules.engine.entries import KINDS


@require_safe
def sign_in(request: Request, secret: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, gm_secret=secret)
    access.sign_in(request, campaign)

    return redirect(campaign)


@gm_only
@require_safe
def screen(request: Request, campaign: Campaign) -> HttpResponse:
    """The whole page or, for htmx's poll, the part of it that changes."""
    seen, revision = request.GET.get("seen", ""), f"{campaign.entries}-{campaign.log_length}"  # type: ignore[attr-defined]

    if request.htmx and seen == revision:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    context = _live_context(request, campaign) | {
        "revision": revision,
        "shared_link": link(request, campaign.join_path),
        "gm_link": link(request, campaign.gm_path),
    }

    if not request.htmx:
        return render(request, "gm/screen.html", context)

    # A second GM may have closed or replaced the shared link. Only then is its card redrawn.
    context["previewing"] = not seen.endswith(f"-{campaign.log_length}")

    return render(request, "gm/poll.html", context)


def _live_context(request: Request, campaign: Campaign) -> dict[str, Any]:
    query = request.GET
    page = party.page_of(campaign.characters.all(), query.get("page"))

    wanted = query.get("character", "")
    only = None

    if wanted.isdecimal() and len(wanted) < 18:
        only = campaign.characters.filter(pk=int(wanted)).first()

    topic = query.get("kind") if query.get("kind") in (*party.TOPICS, *KINDS) else None

    return {
        "campaign": campaign,
        "page": page,
        "members": party.members(campaign, list(page)),
        "log": party.log_page(campaign, only, topic, query.get("log")),
        "only": only,
        "topic": topic,
        "topics": party.TOPICS,
    }
