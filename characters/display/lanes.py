"""Lanes: each character's dice as they land, for the big screen and the players' party page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string

from ..models import Campaign, Character, RollLog
from ..rules.character.state import CharacterState, Standing
from ..rules.engine.entries import Entry, Roll
from ..rules.engine.steps import AfterPlacing, Made, Step
from ..rules.methods.balanced.entries import Reroll
from ..rules.methods.balanced.steps import AssigningSix, Rerolling, RollingFive
from ..rules.methods.bonus_first.steps import RollingD6s
from ..rules.methods.classic.sets import RolledSet
from ..rules.methods.classic.steps import AssigningSet, PickingOwnSet, RollingSets
from ..rules.methods.shared import Waiting
from ..rules.words import signed
from ..store.records import Record, load_each
from .redrawing import drawn_once

MOST_LANES = 8

# A place has room for this many earlier results.
_MOST_STRUCK = 2


@dataclass(frozen=True)
class Place:
    """Where one score lands. With no score, it is still to come."""

    score: int | None = None

    # What gave the score: its roll, a level-up's d6, or the balanced roll's last score.
    entry: Entry | None = None

    label: str = ""
    note: str = ""

    # Earlier results here that were rerolled or set aside, and whether this one does not count.
    was: tuple[int, ...] = ()
    is_struck: bool = False


def lanes(request: HttpRequest, campaign: Campaign) -> list[str]:
    """Those that were busy last, always in the order in which they began, so that none jumps."""
    latest = RollLog.objects.filter(character=OuterRef("pk"), number=OuterRef("log_length"))
    active = campaign.characters.filter(standing=Standing.ACTIVE)
    busy = active.order_by(Subquery(latest.values("pk")).desc(), "-pk")[:MOST_LANES]

    def draw(characters: list[Character]) -> Iterator[str]:
        return map(_draw, load_each(characters))

    in_order = sorted(busy, key=lambda character: character.pk)

    return drawn_once(request, {("lane", c.pk, c.log_length): c for c in in_order}, draw)


def own_lanes(characters: list[Character]) -> list[str]:
    """For their player, so each leads to its sheet."""
    return [_draw(record, is_own=True) for record in load_each(characters)]


def _draw(record: Record, *, is_own: bool = False) -> str:
    numbers = {id(entry): number for number, entry in enumerate(record.entries, start=1)}
    places = [(place, numbers.get(id(place.entry))) for place in places_of(record)]
    context = {
        "character": record.character,
        "state": record.state,
        "places": places,
        "is_own": is_own,
    }

    return render_to_string("watch/lane.html", context)


def places_of(record: Record) -> list[Place]:
    state = record.state
    made = state.creation.made if isinstance(state.creation, AfterPlacing) else state.made

    if made:
        return _by_ability(record, made)

    places = _rolled(state, state.creation)

    return places + [Place()] * (state.rules.count - len(places))


def _by_ability(record: Record, made: Made) -> list[Place]:
    """Each score keeps the dice that made it, until a level-up's d6 lands in their place."""
    state = record.state
    unplaced = [place for place in _rolled(state, made.origin) if not place.is_struck]
    attempts = {attempt.reading.ability: attempt for attempt in record.latest_attempts}
    scores = state.scores or made.starting_scores
    places = []

    for ability, base, score in zip(
        state.rules.abilities, made.as_placed or made.base_scores, scores, strict=True
    ):
        place = next((each for each in unplaced if each.score == base), Place())

        if place in unplaced:
            unplaced.remove(place)

        if attempt := attempts.get(ability.key):
            place = Place(entry=attempt, note="rises!" if attempt.rose else "holds")
        else:
            place = replace(place, note=f"{base} {signed(score - base)}" if score != base else "")

        places.append(replace(place, score=score, label=ability.short, was=()))

    return places


def _rolled(state: CharacterState, step: Step) -> list[Place]:
    """What a step has on the table. A method that is not named here shows its bare scores."""
    match step:
        case Rerolling() if not step.under_way:
            failed = [Place(r.score, r, note="again", is_struck=True) for r in step.failed]
            places = _balanced(state, step.rolls)
            return places + failed[len(places) - len(step.rolls) :]
        case RollingFive():
            return _balanced(state, step.rolls)
        case AssigningSix():
            return [*_balanced(state, step.rolls), Place(step.sixth.score, step.sixth)]
        case RollingD6s():
            return [
                Place(line.roll.score if line.roll else None, line.roll, line.ability.short)
                for line in step.lines
            ]
        case RollingSets():
            return _of_set(step.on_the_table)
        case AssigningSet() | Waiting():
            return _of_set(step.rolled)
        case PickingOwnSet():
            return _of_set(step.sets[-1])

    return [Place(score) for score in step.in_hand]


def _balanced(state: CharacterState, rolls: tuple[Roll, ...]) -> list[Place]:
    """Each roll, beside the one that it replaced and any that the point buy does not allow."""
    rerolled: dict[int, int] = {}
    set_aside: defaultdict[int, list[int]] = defaultdict(list)
    at = 0

    for entry in state.history:
        match entry:
            case Roll(counts=True):
                at += 1
            case Roll():
                set_aside[at].append(entry.score)
            case Reroll():
                at -= entry.again

                for n in range(at, len(entry.scores)):
                    rerolled.setdefault(n, entry.scores[n])
                    set_aside.pop(n, None)

    places = [Place(roll.score, roll) for roll in rolls]

    # With real dice, the place stays empty until the player has thrown again.
    if len(rolls) in set_aside and len(rolls) < state.rules.count - 1:
        places.append(Place())

    for n, place in enumerate(places):
        if n in rerolled:
            was = (rerolled[n], *set_aside[n][1 - _MOST_STRUCK :])
            places[n] = replace(place, was=was, note="rerolled")
        elif n in set_aside:
            places[n] = replace(place, was=tuple(set_aside[n][-_MOST_STRUCK:]))

    return places


def _of_set(rolled: RolledSet) -> list[Place]:
    places = [
        Place(roll.score, roll, note=why_not, is_struck=bool(why_not))
        for _, roll, why_not in rolled.marked
    ]
    unrolled = [*rolled.rules.given, *filter(None, [rolled.lift])] if rolled.is_whole else []

    return places + [Place(score) for score in unrolled]
