"""The big screen, for a TV or a call. It shows the dice, and nothing on it changes the campaign."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..access import Request, gm_only
from ..display.lanes import lanes
from ..display.links import link
from ..display.roster import Roster
from ..models import Campaign
from ..store import revisions
from .following import no_news


@gm_only
@require_safe
def watch(request: Request, campaign: Campaign) -> HttpResponse:
    if reply := no_news(request, revision := revisions.of_campaign(campaign)):
        return reply

    context = {
        "campaign": campaign,
        "revision": revision,
        "lanes": lanes(request, campaign),
        "roster": Roster(campaign),
        "shared_link": link(request, campaign.join_path),
    }

    return render(request, "watch/page.html", context)
