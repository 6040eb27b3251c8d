"""The GM's screen: the shared link, the party and the log, kept up to date."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from .. import access, log_table
from ..access import Request, gm_only
from ..display import party
from ..display.links import link
from ..models import Campaign
from ..rules.engine.entries import KINDS
from .following import no_news


@require_safe
def sign_in(request: Request, secret: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, gm_secret=secret)
    access.sign_in(request, campaign)

    return redirect(campaign)


@gm_only
@require_safe
def screen(request: Request, campaign: Campaign) -> HttpResponse:
    """The whole page or, for htmx's poll, the part of it that changes."""
    revision = f"{log_table.revision(campaign.pk)}-{campaign.log_length}"

    if reply := no_news(request, revision):
        return reply

    context = _live_context(request, campaign) | {
        "revision": revision,
        "shared_link": link(request, campaign.join_path),
        "gm_link": link(request, campaign.gm_path),
    }

    if not request.htmx:
        return render(request, "gm/screen.html", context)

    # A second GM may have closed or replaced a link. Only then are the links' cards redrawn.
    context["previewing"] = not request.GET.get("seen", "").endswith(f"-{campaign.log_length}")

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
