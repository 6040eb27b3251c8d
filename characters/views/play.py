"""A player's link: one character's steps, and then its sheet."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from .. import access
from ..access import Request
from ..actions import playing
from ..actions.writing import Stale, load_at
from ..display import party
from ..display.links import link
from ..forms.methods import step_form
from ..forms.position import NOWHERE, position_of
from ..forms.steps import StepForm
from ..models import Character
from ..records import Record, load
from ..rules.character.choosing import Choosing
from ..rules.character.state import CharacterState
from ..rules.engine.entries import Entry
from ..rules.engine.steps import Step
from ..rules.errors import RuleError


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: Request, secret: str) -> HttpResponse:
    character = get_object_or_404(Character, secret=secret)

    if request.method == "POST":
        return _take(request, character, lambda state: state.step)

    # A finished sheet asks now and then whether the GM has granted anything.
    if request.htmx and request.GET.get("seen") == character.revision:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    access.remember(request, character)

    return _show(request, load(character))


@require_POST
def choose_again(request: Request, secret: str) -> HttpResponse:
    character = get_object_or_404(Character, secret=secret)

    return _take(request, character, lambda state: Choosing(state.rules))


@require_safe
def party_sheets(request: Request, secret: str) -> HttpResponse:
    character = get_object_or_404(Character, secret=secret)

    if not character.campaign.shares_sheets:
        raise Http404

    context = party.sheets(character.campaign, request.GET.get("page")) | {"character": character}

    return render(request, "play/party.html", context)


def _take(
    request: Request, character: Character, step_of: Callable[[CharacterState], Step]
) -> HttpResponse:
    """Make the move that a step's form describes."""
    # After a fresh start, the same link leads to another character with a log of its own.
    same_character = request.POST.get("character") == str(character.pk)
    position = position_of(request) if same_character else NOWHERE

    try:
        record = load_at(character, position, as_gm=False)
        form = step_form(record.state, step_of(record.state), request.POST)

        if "preview" in request.POST or not form.is_valid():
            return _show(request, record, form)

        moved = playing.make_move(record, form.move())
    except Stale as stale:
        return _catch_up(request, character, stale)
    except RuleError as error:
        form.refuse(error)
        return _show(request, record, form)

    if not request.htmx:
        return redirect(moved.character)

    return _show(request, moved, fresh=moved.entries[len(record.entries) :])


def _catch_up(request: Request, character: Character, stale: Stale) -> HttpResponse:
    if request.htmx and "preview" in request.POST:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    messages.info(request, str(stale))

    if not request.htmx:
        return redirect(character)

    return _show(request, load(get_object_or_404(Character, secret=character.secret)))


def _show(
    request: Request,
    record: Record,
    form: StepForm[Any] | None = None,
    fresh: Sequence[Entry | None] = (),
) -> HttpResponse:
    """The step alone for htmx, and otherwise the whole page. `fresh` dice tumble in."""
    state, path = record.state, record.character.get_absolute_url()
    form = form or step_form(state, state.step)

    context = {
        "record": record,
        "character": record.character,
        "state": state,
        "form": form,
        "step": form.step,
        "fresh": fresh,
        "path": path,
        "previewing": bool(request.htmx) and "preview" in request.POST,
    }

    if not request.htmx:
        context["own_link"] = link(request, path)
        context["is_gm"] = access.is_gm(request, record.character.campaign)

    if state.can_choose_again and not isinstance(form.step, Choosing):
        context["choosing"] = step_form(state, Choosing(state.rules))

    return render(request, "play/step.html" if request.htmx else "play/page.html", context)
