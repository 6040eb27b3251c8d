"""**Use this character**, for its player and for the GM."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ..access import Request, character_at, gm_only
from ..exports.tabletops import hand_overs
from ..models import Campaign, Character
from ..store import revisions
from ..store.records import load
from .following import no_news


@require_safe
def for_player(request: Request, secret: str) -> HttpResponse:
    character = character_at(secret)

    return _show(request, character, character.get_absolute_url())


@gm_only
@require_safe
def for_gm(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    return _show(request, character, reverse("gm-character", args=[campaign.slug, pk]))


def _show(request: Request, character: Character, back: str) -> HttpResponse:
    if reply := no_news(request, revision := revisions.of_character(character)):
        return reply

    state, wants_base = load(character).state, request.GET.get("scores") == "base"
    scores = state.base_scores if wants_base else state.scores

    context = {
        "character": character,
        "state": state,
        "back": back,
        "revision": revision,
        "wants_base": wants_base,
        "has_choice": state.base_scores != state.scores,
        "hand_overs": scores and hand_overs(character.name, state.rules.abilities, scores),
    }

    return render(request, "sheet/use.html", context)
