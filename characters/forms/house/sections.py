"""The parts of the house-rules form that several methods share."""

import re
from typing import Any

from django import forms

from ...reading.settings import levels_text, read_abilities, read_levels, read_patterns
from ...rules.dice import notation
from ...rules.house import HouseRules, Pace
from ...rules.house.abilities import USUAL, Scale
from ...rules.house.ancestry import Demihumans
from ...rules.house.boosts import CEILINGS, LevelBoosts, patterns_text
from ...rules.house.games import DEFAULT_GAME, GAMES, game_of
from ...rules.house.house_rules import LEVELS, PACE_LEVELS, TARGETS, UP_TO_ALL, DiceChoice
from ...rules.methods import METHODS, offered, settings_used
from ...rules.methods.base import Setting
from ...rules.methods.shared import SharedSets
from ...rules.words import counted, listing, spelled
from ..dice import USE_DICE, AsksForDice
from ..fields import ChoiceField, NumberField, RadioField, TextField
from .section import Section, SeveralField

# A change to such a control alters others, so the whole form is drawn again.
REDRAWS = {"data-redraws": True}


class GameSection(Section):
    title = "Game"

    game = ChoiceField(
        label="Game",
        choices=[(key, game.name) for key, game in GAMES.items()],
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
    title = "Target"
    partial = "rules/target.html"
    placed = ("target",)
    needs = Setting.TARGET

    target = NumberField(TARGETS, label="Target points")

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return counted(rules.target, "point")


class DiceSection(AsksForDice, Section):
    title = "Dice"
    partial = "rules/dice.html"
    placed = ("dice", "dice_choice")
    edits = (USE_DICE,)
    needs = Setting.DICE

    dice_choice = RadioField(
        {
            DiceChoice.GM: "Everyone rolls these dice",
            DiceChoice.PLAYER: "Each player may pick their own",
        },
        label="In the balanced roll",
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        if rules.dice_choice is DiceChoice.PLAYER and Setting.OWN_DICE in settings_used(rules):
            return f"{notation(rules.dice)}, or the player's own"

        return notation(rules.dice)


class AncestriesSection(Section):
    title = "Ancestries"
    partial = "rules/ancestries.html"
    placed = ("demihumans", "adjustments")
    is_large = True
    edits = ("add-ancestry",)

    demihumans = RadioField(
        {
            Demihumans.NONE: "None",
            Demihumans.CAPS: "Caps: one ability may start at +3, another stops at +1",
            Demihumans.D6_MODIFIERS: "d6 modifiers, at creation and in level-ups",
        },
        label="Demihuman option, for bonus-first",
    )
    adjustments = forms.BooleanField(
        label="Score adjustments",
        help_text="Added after scores are assigned, outside the point total. Not for bonus-first.",
        required=False,
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        used, kinds = settings_used(rules), []

        if rules.demihumans is not Demihumans.NONE:
            idle = "" if Setting.BONUSES in used else " (needs bonus-first)"
            kinds.append(f"demihuman {rules.demihumans.replace('-', ' ')}{idle}")
        if Setting.ADJUSTMENTS in used and rules.adjustments:
            game = game_of(rules)
            kinds.append(
                game.name
                if rules.game and game.rules.ancestries == rules.ancestries
                else "adjustments"
            )

        return f"{listing(kinds)}, {len(rules.ancestries)}" if kinds else "none, and no demihumans"


class StartSection(Section):
    title = "At the start"

    starting_boost = TextField(
        read_patterns,
        patterns_text,
        label="Everyone's starting boost",
        help_text="Such as +2/+1 or +1/+1/+1. It stands outside the points. Not for bonus-first.",
    )
    start_level = NumberField(
        LEVELS,
        label="Starting level",
        help_text="Characters are owed all that the levels on the way bring.",
    )

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return ", ".join(
            filter(None, [f"level {rules.start_level}", patterns_text(rules.starting_boost)])
        )


class LevelUpsSection(Section):
    title = "Level-ups"
    partial = "rules/level_ups.html"
    placed = ("level_boosts", "level_patterns", "ceiling", "pace_abilities", "pace_every")
    is_large = True

    level_boosts = TextField(
        read_levels, levels_text, label="At levels", help_text="Such as 4, 8, 12 or every 4."
    )
    level_patterns = TextField(read_patterns, label="A boost of", help_text="Such as +2 or +1/+1.")
    ceiling = NumberField(CEILINGS, label="No boost goes above", required=False)

    pace_abilities = ChoiceField(
        label="Abilities that may rise",
        choices=[(0, "None, ever"), *((n, spelled(n).capitalize()) for n in UP_TO_ALL[1:])],
    )
    pace_every = NumberField(PACE_LEVELS, label="Every so many levels")

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        return super().values(rules) | {
            "level_patterns": patterns_text(rules.level_boosts.patterns),
            "pace_abilities": rules.pace.abilities,
            "pace_every": rules.pace.every,
        }

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return f"a d6 for {rules.pace}" if rules.pace else str(rules.level_boosts)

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
        help_text="From 3 to 10. The list is locked once the campaign has a character.",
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

        return "the usual six" if usual else " ".join(a.short for a in rules.abilities)


class ScaleSection(Section):
    title = "Modifiers"
    partial = "rules/scale.html"
    placed = ("scale",)

    scale = RadioField(
        {
            Scale.D20: "d20: +1 at 12, +4 at 18",
            Scale.OLD_SCHOOL: "Old school (B/X): +1 at 13, +3 at 18",
            Scale.NONE: "None",
        },
        label="Modifier scale",
    )

    @classmethod
    def values(cls, rules: HouseRules) -> dict[str, Any]:
        """A scale that a method forced was not the GM's choice, so it goes with the method."""
        is_forced = any(method.scale for method in offered(rules))
        games_own = game_of(rules).rules.scale

        scale = games_own if is_forced and games_own is not Scale.NONE else rules.scale

        return super().values(rules) | {"scale": scale}

    @classmethod
    def summary(cls, rules: HouseRules) -> str:
        return rules.scale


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
