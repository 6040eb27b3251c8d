"""The shared link."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from .. import access, limits
from ..access import Request
from ..actions import playing
from ..forms.campaign import JoinForm
from ..models import Campaign
from ..presses import press_of
from ..rules.errors import RuleError
from .following import no_news


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, code: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_code=code)
    browser = access.browser(request)
    revision = f"{campaign.log_length}-{campaign.seats.filter(characters=None).count()}"

    if reply := no_news(request, revision):
        return reply

    for begun in playing.begun_by(campaign, browser):
        access.remember(request, begun)

    own = list(access.own_characters(request).filter(campaign=campaign))
    refusal = playing.why_no_more(campaign, browser, [] if access.is_gm(request, campaign) else own)
    form = JoinForm(campaign, request.POST if request.method == "POST" else None)

    if form.is_valid() and (same := [c for c in own if c.answers_to(**form.details)]):
        return redirect(same[0])

    if form.is_valid() and not refusal:
        limits.CHARACTERS.spend(request)

        try:
            character = playing.join(campaign, browser, **form.details, press=press_of(request))
        except RuleError as error:
            form.refuse(error)
        else:
            access.remember(request, character)
            return redirect(character)

    context = {
        "campaign": campaign,
        "form": form,
        "own": own,
        "revision": revision,
        "refusal": refusal,
    }

    return render(request, "join.html", context)
