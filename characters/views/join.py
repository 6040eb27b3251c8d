"""The shared link."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_http_methods

from .. import access
from ..access import Request
from ..actions import playing
from ..display.links import has_players_from_before, link
from ..forms.play.joining import JoinForm
from ..hosting import rates
from ..models import Campaign, Character
from ..rules.errors import RuleError
from ..store import revisions
from ..store.presses import press_of
from .feedback import press_only, reporting
from .following import no_news


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, code: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_code=code)
    browser = access.browser(request)
    revision = revisions.of_campaign(campaign)

    if reply := no_news(request, revision):
        return reply

    for begun in playing.begun_by(campaign, browser):
        access.remember(request, begun)

    own = list(access.own_characters(request).filter(campaign=campaign))
    opened = [] if access.is_gm(request, campaign) else own
    refusal = playing.why_no_more(campaign, browser, opened)
    held = playing.held_seat(campaign, browser, opened)
    form = JoinForm(campaign, request.POST if request.method == "POST" else None, held=held)

    if form.is_valid() and (same := [c for c in own if c.answers_to(**form.details)]):
        return redirect(same[0])

    if form.is_valid() and not refusal:
        rates.CHARACTERS.spend(request)

        try:
            character = playing.join(
                campaign, browser, **form.details, press=press_of(request), opened=opened
            )
        except RuleError as error:
            form.refuse(error)
        else:
            access.remember(request, character)
            return redirect(character)

    context = {
        "campaign": campaign,
        "form": form,
        "own": own,
        "may_have_begun": not own
        and (
            has_players_from_before(campaign)
            or campaign.characters.filter(is_imported=True).exists()
        ),
        "preview_image": link(request, static("preview.png")).url,
        "revision": revision,
        "refusal": refusal,
    }

    return render(request, "join.html", context)


@press_only
def another(request: Request, secret: str) -> HttpResponse:
    """One more character for the player of a finished one, in the same seat."""
    first = get_object_or_404(Character, secret=secret)
    rates.CHARACTERS.spend(request)

    with reporting(request):
        character = playing.make_another(first, access.browser(request), press_of(request))
        access.remember(request, character)

        return redirect(character)

    return redirect(first)
