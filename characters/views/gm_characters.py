"""The GM's page for one character, and the rulings on one or on the whole party."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from .. import access, limits, party
from ..access import Request, gm_only
from ..actions import ruling
from ..actions.ruling import Ruling
from ..forms.campaign import CharacterNameForm, JoinForm
from ..forms.position import position_of
from ..links import link
from ..models import Campaign, Character
from ..rules import rulings
from ..rules.advancement import MAX_LEVEL
from .feedback import reporting

# The rulings that are a single button, by the word in their address, with what is said after.
_BUTTONS: dict[str, tuple[Ruling, str]] = {
    "level-up": (ruling.next_level, "The level is raised."),
    "level-down": (ruling.withdraw_level, "The level is withdrawn."),
    "grant": (lambda state: rulings.AttemptGranted(), "An extra attempt is waiting."),
    "reopen": (lambda state: rulings.Reopened(), "The player can arrange their scores again."),
    "retire": (lambda state: rulings.Retired(), "The character is retired."),
    "restore": (lambda state: rulings.Restored(), "The character is back in the party."),
}

# For the party: the ruling, what the log calls it, and why it may pass some characters over.
_PARTY_BUTTONS: dict[str, tuple[Ruling, str, str]] = {
    "level-up": (
        ruling.next_level,
        "raised the level of",
        f"It takes a character below level {MAX_LEVEL}.",
    ),
    "level-down": (
        ruling.withdraw_level,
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
def rule(request: Request, campaign: Campaign, pk: int, action: str) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    if action not in _BUTTONS:
        raise Http404

    make_entry, success = _BUTTONS[action]

    with reporting(request, success):
        ruling.rule(character, position_of(request), make_entry)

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
        ruling.rule(character, position_of(request), lambda s: rulings.Renamed(s.name, name))

    return redirect(_page_of(character))


@gm_only
@require_POST
def fresh_start(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    with reporting(request, "The player's link now opens this fresh start."):
        character = ruling.fresh_start(character, position_of(request))

    return redirect(_page_of(character))


@gm_only
@require_POST
def show_link(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    with reporting(request):
        ruling.rule(character, position_of(request), lambda state: rulings.LinkShown())

    return redirect(_page_of(character) + "?link#link")


@gm_only
@require_POST
def replace_link(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    character = get_object_or_404(campaign.characters, pk=pk)

    with reporting(request, "The old link no longer works. Send the player the new one."):
        ruling.replace_link(character, position_of(request))

    return redirect(_page_of(character) + "?link#link")


@gm_only
@require_POST
def rule_on_party(request: Request, campaign: Campaign, action: str) -> HttpResponse:
    if action not in _PARTY_BUTTONS:
        raise Http404

    with reporting(request):
        outcome = ruling.rule_on_party(campaign, position_of(request), *_PARTY_BUTTONS[action])
        messages.success(request, outcome)

    return redirect(campaign)


@gm_only
@require_http_methods(["GET", "HEAD", "POST"])
def on_behalf(request: Request, campaign: Campaign) -> HttpResponse:
    form = JoinForm(campaign, request.POST if request.method == "POST" else None, on_behalf=True)

    if form.is_valid():
        limits.CHARACTERS.spend(request)

        with reporting(request):
            character = ruling.begin_on_behalf(campaign, position_of(request), **form.details)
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
    logged = any(isinstance(e, rulings.LinkShown | rulings.LinkReplaced) for e in record.entries)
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
