"""The GM's screen: the shared link, the party and the log, kept up to date."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from .. import access, log_table
from ..access import Request, gm_only
from ..actions import pooling
from ..display import party
from ..display.links import link
from ..forms.rules_data import query_for
from ..models import Campaign
from ..pool import open_pool
from ..presses import press_of
from ..rules.engine.entries import KINDS
from ..rules.methods import settings_used
from ..rules.methods.base import Setting
from .feedback import press_only, reporting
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


@gm_only
@press_only
def close_pool(request: Request, campaign: Campaign) -> HttpResponse:
    with reporting(request, "The pool is closed, and everyone can pick."):
        pooling.close_pool(campaign, press_of(request))

    return redirect(campaign)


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
        "has_points": Setting.TARGET in settings_used(campaign.rules),
        "rules_query": query_for(campaign.rules),
        "abilities": campaign.rules.abilities,
        "pool": open_pool(campaign),
        "topic": topic,
        "topics": party.TOPICS,
    }
