"""The forms that raise a finished character's scores."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

from django import forms

from ...rules.engine.entries import Entry
from ...rules.engine.moves import Move
from ...rules.errors import require
from ...rules.growth.attempts import Attempting, Picking, Prospect, attempt
from ...rules.growth.boosting import Boosting
from ...rules.growth.entries import Boosted
from ...rules.house.abilities import Ability, with_modifier
from ...rules.house.boosts import Pattern, pattern_text
from ...rules.words import counted
from ..fields import as_validation_error
from .rolling import RollingForm
from .steps import Option, StepForm


class AttemptingForm(RollingForm[Attempting]):
    partial = "play/attempting.html"


@dataclass(frozen=True)
class Part:
    """One part of a pattern, and for each ability whether it has room for it."""

    amount: int
    field: forms.BoundField
    room: list[tuple[Ability, int, bool]]


class BoostingForm(StepForm[Boosting]):
    """A choice of pattern, and for each part of each pattern a choice of ability."""

    partial = "play/boosting.html"

    def build(self) -> None:
        step = self.step
        abilities = [Option(ability.key, ability.label) for ability in self.abilities]

        # One that fits nowhere is not drawn, but is understood so that the refusal can say why.
        patterns = dict.fromkeys((*step.patterns, *step.boost.patterns))
        self.add_choice("pattern", [Option(_value(p), pattern_text(p)) for p in patterns])

        for pattern in patterns:
            suggested = [ability.key for ability in step.suggestion(pattern) or ()]

            for name, key in zip_longest(_names(pattern), suggested, fillvalue=""):
                self.add_choice(name, abilities, key)
                self.fields[name].required = self.data.get("pattern") == _value(pattern)

    @property
    def patterns(self) -> list[tuple[Option, list[Part]]]:
        return [
            (Option(_value(p), pattern_text(p).capitalize()), self._parts(p))
            for p in self.step.patterns
        ]

    def _parts(self, pattern: Pattern) -> list[Part]:
        step = self.step

        return [
            Part(
                amount,
                self[name],
                [(a, a.of(step.scores), step.has_room(a, amount)) for a in step.open_to],
            )
            for amount, name in zip(pattern, _names(pattern), strict=True)
        ]

    @property
    def _placed(self) -> list[tuple[str, int]]:
        pattern = tuple(int(part) for part in self.current("pattern").split("-") if part != "0")

        return list(zip(map(self.current, _names(pattern)), pattern, strict=True))

    @property
    def outcome(self) -> list[str]:
        """For example "Str 15 → 17 (+3)"."""
        rules, said = self.step.rules, []

        for key, amount in self._placed:
            if key:
                ability = self.abilities.named(key)
                score = ability.of(self.step.scores)
                said.append(
                    f"{ability.short} {score} → {with_modifier(score + amount, rules.scale)}"
                )

        return said

    def clean(self) -> None:
        if self.errors:
            return

        with as_validation_error():
            require(
                len(dict(self._placed)) == len(self._placed),
                "Put each part on a different ability.",
            )
            self.step.check(self.move())

    def values_for(self, entry: Entry) -> dict[str, Any]:
        if not isinstance(entry, Boosted):
            return {}

        gains = {a.key: a.of(entry.gains) for a in self.abilities if a.of(entry.gains)}
        keys = sorted(gains, key=lambda key: -gains[key])
        pattern = tuple(gains[key] for key in keys)

        return {"pattern": _value(pattern), **dict(zip(_names(pattern), keys, strict=True))}

    def move(self) -> Boosted:
        return Boosted(self.abilities.having(dict(self._placed)), self.step.level)


def _value(pattern: Pattern) -> str:
    return "-".join(map(str, pattern)) or "0"


def _names(pattern: Pattern) -> list[str]:
    return [f"part_{_value(pattern)}_{place}" for place in range(len(pattern))]


class PickingForm(StepForm[Picking]):
    partial = "play/picking.html"

    @cached_property
    def prospects(self) -> list[Prospect]:
        return self.step.prospects

    @property
    def options(self) -> list[Option]:
        # An ability that cannot rise is offered only when it is needed to make up the number.
        enough = sum(prospect.chance > 0 for prospect in self.prospects) >= self.step.grant.attempts

        return [
            Option(p.ability.key, f"{p.ability.label} {p.score}", p.needs, enough and not p.chance)
            for p in self.prospects
        ]

    @property
    def picks_several(self) -> bool:
        return self.step.grant.attempts > 1

    def build(self) -> None:
        likeliest = sorted(self.prospects, key=lambda prospect: -prospect.chance)
        attempts = self.step.grant.attempts
        wanted = f"Pick exactly {counted(attempts, 'ability', 'abilities')}."

        self.fields["abilities"] = forms.MultipleChoiceField(
            choices=[(ability.key, ability.label) for ability in self.abilities],
            initial=[prospect.ability.key for prospect in likeliest[:attempts]],
            error_messages=dict.fromkeys(("required", "invalid_choice"), wanted),
        )

    def move(self) -> Move:
        return attempt(tuple(self.cleaned_data["abilities"]))


STEP_FORMS = {
    Picking: PickingForm,
    Attempting: AttemptingForm,
    Boosting: BoostingForm,
}
