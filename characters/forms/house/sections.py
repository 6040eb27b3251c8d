"""The parts of the house-rules form that several methods share."""

import re
from typing import Any

from django import forms

from ...reading.settings import levels_text, read_abilities, read_levels, read_patterns
from ...rules.house import HouseRules, Pace
from ...rules.house.abilities import USUAL
from ...rules.house.ancestry import Demihumans
from ...rules.house.boosts import CEILINGS, LevelBoosts, patterns_text
from ...rules.house.games import DEFAULT_GAME, GAMES, games_by_family
from ...rules.house.house_rules import LEVELS, TARGETS, UP_TO_ALL, DiceChoice
from ...rules.house.pace import PACE_LEVELS
from ...rules.methods import METHODS, settings_used
from ...rules.methods.base import Setting
from ...rules.methods.shared import SharedSets
from ...rules.words import a_few, spelled
from ..dice import USE_DICE, AsksForDice
from ..fields import ChoiceField, NumberField, RadioField, TextField
from .section import Section, SeveralField

# A change to such a control alters others, so the whole form is drawn again.
REDRAWS = {"data-redraws": True}


class GameSection(Section):
    title = "Game"

    game = ChoiceField(
        label="Game",
        choices=[
            (family, [(key, game.name) for key, game in games.items()])
            for family, games in games_by_family().items()
        ],
        widget=forms.Select(REDRAWS),
    )

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"game": rules.game if rules.game in GAMES else DEFAULT_GAME}

    def changes(self) -> dict[str, Any]:
        return {"game": GAMES[self.cleaned_data["game"]].rules.game}


class MethodsSection(Section):
    title = "Methods"

    method = SeveralField(choices=[(k, m.name) for k, m in METHODS.items()], required=False)

    all_methods = tuple(METHODS.values())
    # The method that cannot go with any other.
    alone = SharedSets.key

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"method": list(rules.methods)}

    def changes(self) -> dict[str, Any]:
        return {"methods": tuple(key for key in METHODS if key in self.cleaned_data["method"])}


class TargetSection(Section):
    title = "Point buy"
    partial = "rules/target.html"
    placed = ("target",)
    is_in_front = True
    needs = Setting.TARGET

    target = NumberField(TARGETS, label="Point buy total")


class DiceSection(AsksForDice, Section):
    title = "Dice"
    partial = "parts/dice_field.html"
    placed = ("dice",)
    is_in_front = True
    edits = (USE_DICE,)
    needs = Setting.DICE


class DemihumansSection(Section):
    title = "Demihumans"
    is_in_front = True
    needs = Setting.BONUSES

    demihumans = RadioField(
        {
            Demihumans.NONE: "They roll like everyone else",
            Demihumans.CAPS: "One bonus may reach +3, and another stops at +1",
            Demihumans.D6_MODIFIERS: "They add to the d6, at the start and at each level-up",
        },
        label="Demihumans, such as dwarves and elves",
    )


class OwnDiceSection(Section):
    title = "Who picks the dice"
    needs = Setting.OWN_DICE

    dice_choice = RadioField(
        {
            DiceChoice.GM: "Everyone rolls the dice that you set",
            DiceChoice.PLAYER: "Each player may pick their own",
        },
        label="In the balanced roll",
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return "each player" if rules.dice_choice is DiceChoice.PLAYER else "you"


class AncestriesSection(Section):
    title = "Ancestries"
    partial = "rules/ancestries.html"
    placed = ("adjustments",)
    is_large = True
    edits = ("add-ancestry",)

    adjustments = forms.BooleanField(
        label="Ancestries change scores",
        help_text="Such as Con +2 for a dwarf. It is added last, and costs no points.",
        required=False,
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        if not rules.ancestries:
            return "none"

        used = settings_used(rules)
        matters = (
            (Setting.BONUSES in used and rules.demihumans is not Demihumans.NONE)
            or (Setting.ADJUSTMENTS in used and rules.adjustments)
            or any(ancestry.minimums for ancestry in rules.ancestries)
        )

        return a_few([each.name for each in rules.ancestries], 2) if matters else "not in use"


class StartSection(Section):
    title = "At the start"

    starting_boost = TextField(
        read_patterns,
        patterns_text,
        label="A boost for every new character",
        help_text="Such as +2/+1 or +1/+1/+1. The player picks the abilities, and it is free.",
    )
    start_level = NumberField(
        LEVELS,
        label="Starting level",
        help_text="Above level 1, players take each level-up on the way.",
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        level, boost = f"level {rules.start_level}", patterns_text(rules.starting_boost)

        return f"{level}, with a boost of {boost}" if boost else level


class LevelUpsSection(Section):
    title = "Level-ups"
    partial = "rules/level_ups.html"
    placed = ("level_boosts", "level_patterns", "ceiling", "pace_abilities", "pace_every")
    is_large = True

    level_boosts = TextField(
        read_levels, levels_text, label="At levels", help_text="Such as 4, 8, 12 or every 4."
    )
    level_patterns = TextField(read_patterns, label="Players add", help_text="Such as +2 or +1/+1.")
    ceiling = NumberField(CEILINGS, label="No boost takes a score above", required=False)

    pace_abilities = ChoiceField(
        label="How many abilities",
        choices=[(0, "None"), *((n, spelled(n).capitalize()) for n in UP_TO_ALL[1:])],
    )
    pace_every = NumberField(PACE_LEVELS, label="Levels between tries")

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return super().values(rules) | {
            "level_patterns": patterns_text(rules.level_boosts.patterns),
            "pace_abilities": rules.pace.abilities,
            "pace_every": rules.pace.every,
        }

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        if rules.pace:
            return f"a d6 for {rules.pace}"

        return f"scores rise {rules.level_boosts.when}" if rules.level_boosts else "none"

    def clean(self) -> None:
        if self.cleaned_data.get("pace_abilities") == "0":
            self.errors.pop("pace_every", None)

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        abilities, levels = int(data["pace_abilities"]), data["level_boosts"]

        return super().changes() | {
            "pace": Pace(abilities, data["pace_every"]) if abilities else Pace(),
            "level_boosts": LevelBoosts(levels, data["level_patterns"]),
        }


class AbilitiesSection(Section):
    title = "Abilities"
    partial = "rules/abilities.html"
    placed = ("abilities",)

    abilities = TextField(
        read_abilities,
        label="Abilities, in order",
        help_text="List 3 to 10. You cannot change them once someone has joined.",
        widget=forms.Textarea({"rows": 2, **REDRAWS}),
    )

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        names = (
            f'"{name}"' if re.search(r"[,;&]| and ", name) else name
            for name in rules.abilities.names
        )

        return super().values(rules) | {"abilities": ", ".join(names)}

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        usual = rules.abilities == USUAL

        return "the usual six" if usual else ", ".join(rules.abilities.names)


class RealDiceSection(Section):
    title = "Real dice"

    real_dice = forms.BooleanField(
        label="Allow real dice",
        help_text="Players may roll at the table and type their results. The log marks them.",
        required=False,
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return "allowed" if rules.real_dice else "off"


class ChangesSection(Section):
    title = "Changing choices"

    # Not a checkbox, whose absence from a form would mean "off".
    players_change_choices = ChoiceField(
        label="Who may change a choice, such as a boost, afterwards?",
        choices=[("on", "The player, until you next change their level"), ("off", "Only you")],
        widget=forms.RadioSelect,
    )

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return {"players_change_choices": "on" if rules.players_change_choices else "off"}

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return "players may" if rules.players_change_choices else "only you"

    def changes(self) -> dict[str, Any]:
        return {"players_change_choices": self.cleaned_data["players_change_choices"] == "on"}
