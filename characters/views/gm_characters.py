"""The GM's page for one character, and the actions on one or on the whole party."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from .. import access, limits
from ..access import Request, gm_only
from ..actions import characters
from ..actions.characters import Action
from ..display import party
from ..display.links import link
from ..forms.campaign import CharacterNameForm, JoinForm
from ..forms.position import position_of
from ..models import Campaign, Character
from ..rules.character.gm_actions import (
    LinkReplaced,
    LinkShown,
    Renamed,
    Reopened,
    Restored,
    Retired,
)
from ..rules.growth.career import MAX_LEVEL
from ..rules.growth.entries import AttemptGranted
from .feedback import reporting

# The actions that are a single button, by the word in their address, with what is said after.
_BUTTONS: dict[str, tuple[Action, str]] = {
    "level-up": (characters.next_level, "The level is raised."),
    "level-down": (characters.withdraw_level, "The level is withdrawn."),
    "grant": (lambda state: AttemptGranted(), "An extra attempt is waiting."),
    "reopen": (lambda state: Reopened(), "The player can arrange their scores again."),
    "retire": (lambda state: Retired(), "The character is retired."),
    "restore": (lambda state: Restored(), "The character is back in the party."),
}

# For the party: the action, what the log calls it, and why it may pass some characters over.
_PARTY_BUTTONS: dict[str, tuple[Action, str, str]] = {
    "level-up": (
        characters.next_level,
        "raised the level of",
        f"It takes a character below level {MAX_LEVEL}.",
    ),
    "level-down": (
        characters.withdraw_level,
        "withdrew a level from",
        "Level 1 stays, and so does a level whose attempts are spent.",
    ),
}


@gm_only
@require_safe
def character_page(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    return _show(request, character, CharacterNameForm(initial={"name": character.name}))


@gm_only
@require_POST
def act(request: Request, campaign: Campaign, pk: int, action: str) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    if action not in _BUTTONS:
        raise Http404

    make_entry, success = _BUTTONS[action]

    with reporting(request, success):
        characters.act(character, position_of(request), make_entry)

    return redirect(_page_of(character))


@gm_only
@require_POST
def rename(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)
    form = CharacterNameForm(request.POST)

    if not form.is_valid():
        return _show(request, character, form)

    with reporting(request, "The character is renamed."):
        name = form.cleaned_data["name"]
        characters.act(character, position_of(request), lambda s: Renamed(s.name, name))

    return redirect(_page_of(character))


@gm_only
@require_POST
def fresh_start(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    with reporting(request, "The player's link now opens this fresh start."):
        character = characters.fresh_start(character, position_of(request))

    return redirect(_page_of(character))


@gm_only
@require_POST
def show_link(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    with reporting(request):
        characters.act(character, position_of(request), lambda state: LinkShown())

    return redirect(_page_of(character) + "?link#link")


@gm_only
@require_POST
def replace_link(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    with reporting(request, "The old link no longer works. Send the player the new one."):
        characters.replace_link(character, position_of(request))

    return redirect(_page_of(character) + "?link#link")


@gm_only
@require_POST
def act_on_party(request: Request, campaign: Campaign, action: str) -> HttpResponse:
    if action not in _PARTY_BUTTONS:
        raise Http404

    with reporting(request):
        outcome = characters.act_on_party(campaign, position_of(request), *_PARTY_BUTTONS[action])
        messages.success(request, outcome)

    return redirect(campaign)


@gm_only
@require_http_methods(["GET", "HEAD", "POST"])
def on_behalf(request: Request, campaign: Campaign) -> HttpResponse:
    form = JoinForm(campaign, request.POST if request.method == "POST" else None, on_behalf=True)

    if form.is_valid():
        limits.CHARACTERS.spend(request)

        with reporting(request):
            character = characters.begin_on_behalf(campaign, position_of(request), **form.details)
            access.remember(request, character)

            return redirect(character)

    return render(request, "gm/on_behalf.html", {"campaign": campaign, "form": form})


def _page_of(character: Character) -> str:
    return reverse("gm-character", args=[character.campaign.slug, character.pk])


def _show(request: Request, character: Character, renaming: CharacterNameForm) -> HttpResponse:
    campaign = character.campaign
    (member,) = party.members(campaign, [character])
    record, state = member.record, member.record.state

    # The link is shown only once the log says that it was.
    logged = any(isinstance(e, LinkShown | LinkReplaced) for e in record.entries)
    shown = logged and "link" in request.GET

    context = {
        "campaign": campaign,
        "character": character,
        "member": member,
        "record": record,
        "state": state,
        "path": _page_of(character),
        "renaming": renaming,
        "allowed": [
            action for action, (entry, _) in _BUTTONS.items() if state.allows(entry(state))
        ],
        "player_link": link(request, character.get_absolute_url()) if shown else None,
        "log": party.own_log_page(character, request.GET.get("log")),
    }

    return render(request, "gm/character.html", context)
