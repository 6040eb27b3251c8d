"""The shared link."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_http_methods, require_safe

from .. import access
from ..access import Request
from ..actions import joining
from ..actions.joining import Joiner
from ..display.lanes import own_lanes
from ..display.links import has_players_from_before, link
from ..forms.play.joining import JoinForm
from ..hosting import rates
from ..models import Campaign
from ..rules.errors import RuleError
from ..store import revisions
from ..store.presses import press_of
from .feedback import press_only, reporting
from .following import no_news


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, code: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_code=code)

    if reply := no_news(request, revision := revisions.of_campaign(campaign)):
        return reply

    joiner = _joiner(request, campaign)
    form = JoinForm(campaign, request.POST if request.method == "POST" else None, held=joiner.seat)

    if form.is_valid():
        try:
            return _begin(request, joiner, form)
        except RuleError as error:
            form.refuse(error)

    # Under another name, or none, the new ones would not be kept with the player's others.
    if (at_once := joiner.at_once(joiner.seat)) > 1 and joiner.opened and not joiner.is_gm:
        form.initial["player"] = list(joiner.opened)[-1].player

    may_have_begun = not joiner.opened and (
        has_players_from_before(campaign) or campaign.characters.filter(is_imported=True).exists()
    )
    context = {
        "campaign": campaign,
        "form": form,
        "own": joiner.opened,
        "may_have_begun": may_have_begun,
        "at_once": at_once,
        "preview_image": link(request, static("preview.png")).url,
        "revision": revision,
        "refusal": joiner.refusal,
    }

    return render(request, "join.html", context)


def _joiner(request: Request, campaign: Campaign) -> Joiner:
    browser = access.browser(request)

    for begun in Joiner(campaign, browser).begun:
        access.remember(request, begun)

    own = list(access.own_characters(request).filter(campaign=campaign))

    return Joiner(campaign, browser, own, access.is_gm(request, campaign))


def _begin(request: Request, joiner: Joiner, form: JoinForm) -> HttpResponse:
    details, press = form.details, press_of(request)

    if "all" in request.POST:
        rates.CHARACTERS.spend(request, max(joiner.at_once(details["seat"]), 1))
        first = joining.join_and_roll_all(joiner, details["player"], details["seat"], press)

        return redirect("siblings", first.secret)

    if same := [each for each in joiner.opened if each.answers_to(**details)]:
        return redirect(same[0])

    if not joiner.refusal:
        rates.CHARACTERS.spend(request)

    character = joining.join(joiner, **details, press=press)
    access.remember(request, character)

    return redirect(character)


@press_only
def another(request: Request, secret: str) -> HttpResponse:
    """One more character for the player of a finished one, in the same seat."""
    first = access.character_at(secret)
    is_gm = access.is_gm(request, first.campaign)
    rates.CHARACTERS.spend(request)

    with reporting(request):
        character = joining.make_another(
            first, access.browser(request), press_of(request), is_gm=is_gm
        )
        access.remember(request, character)

        return redirect(character)

    return redirect(first)


@require_safe
def siblings(request: Request, secret: str) -> HttpResponse:
    """All of one player's characters together."""
    character = access.character_at(secret)

    if reply := no_news(request, revision := revisions.of_campaign(character.campaign)):
        return reply

    everyone = character.siblings

    for each in everyone:
        access.remember(request, each)

    context = {
        "character": character,
        "lanes": own_lanes(everyone),
        "own_link": link(request, request.path),
        "revision": revision,
    }

    return render(request, "play/siblings.html", context)
