"""The house-rules form's data: what was sent, filled in and brought up to date.

Whatever is not sent comes from a base set of rules. That is what lets a name alone create a
campaign, and a short address stand for a whole set of rules.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from ...reading.ability_dice import read_ability_dice
from ...reading.settings import read_abilities
from ...rules.errors import RuleError
from ...rules.house import HouseRules
from ...rules.house.abilities import Abilities
from ...rules.house.ancestry import MAX_ANCESTRIES
from ...rules.house.costs import CUSTOM, TABLES
from ...rules.house.games import GAMES, Game, game_of
from ..dice import USE_DICE
from ..fields import as_key, notation_to_words
from . import ancestries
from .classic import ability_dice_text
from .grids import SCORE_RANGES, ChartSection, TableSection
from .section import Section
from .sections import (
    AncestriesSection,
    GameSection,
    MethodsSection,
)
from .values import SECTIONS, as_sent, field_values, section_values

# A browser sends nothing for an empty checkbox. With this field present, silence means "no".
WHOLE_FORM = "whole"
# Holds the values of fields that are not drawn, as a query string.
CARRIED = "carried"

# The name of the buttons that change the form without saving it.
EDIT = "edit"

# The game, the scores rolled, the number of abilities and the table, as the form was drawn.
DRAWN = "drawn"

# A second way to pick between 5e's two tables.
SCORE_RANGE = "score_range"


def _small(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,2}", text) else None


@dataclass(frozen=True)
class _AsDrawn:
    """What `DRAWN` says. It tells what the GM has just changed from what was there already."""

    game: Game | None
    rolls: str
    ability_count: int | None
    table: str

    @classmethod
    def read(cls, text: str) -> "_AsDrawn":
        game, rolls, count, table, *_ = [*text.split(), "", "", "", ""]

        return cls(GAMES.get(game), rolls, _small(count), table)


class RulesData:
    """`fields` holds a value for every field of the form, whether or not it was sent."""

    def __init__(self, base: HouseRules, sent: QueryDict, prefix: str) -> None:
        self.prefix = prefix
        self.fields = sent.copy()
        self.edit = self.get(EDIT)

        # The fields that had inputs on the page that sent this.
        self._on_page = set(self.fields) if WHOLE_FORM in self.fields else set()
        self._unpack_carried()

        drawn = _AsDrawn.read(self.get(DRAWN))
        has_set_rolls = self.key("rolls") in self.fields and self.get("rolls") != drawn.rolls

        game = GAMES.get(as_key(self.get("game")), game_of(base))
        self.base = base

        # Who may change a choice is the table's custom, and no book's rule.
        if game is not game_of(base):
            self.base = replace(game.rules, players_change_choices=base.players_change_choices)
        self._fill_in()
        self._follow_score_range(drawn)
        self._put({"dice": notation_to_words(self.get("dice"))})

        self.drawn_game = old = drawn.game or game
        self.has_new_game = self.drawn_game is not game
        takes_games_rolls = self.has_new_game and self._holds({"rolls": [str(old.rules.rolls)]})
        # The titles of the sections that a change of game has left as the GM had them.
        self.kept = self._change_game(old, game) if self.has_new_game else []

        self._make_edit(game)
        self._put(TableSection.filled_by_paste(self.get))
        self.abilities = self._read_abilities()

        if not has_set_rolls and self.edit != "game-rules":
            count_before = game.rules.count if takes_games_rolls else drawn.ability_count
            self._fit_rolls_to_abilities(count_before or self.base.count)
        if self.edit == "redraw" and not self.has_new_game:
            self._fit_target_to_abilities(drawn)

        self._fit_dice_to_abilities()

    def target_for(self, ability_count: int) -> int:
        """The point buy that these rules began with, in proportion to so many abilities."""
        return round(self.base.target * ability_count / self.base.count)

    def had_input(self, name: str) -> bool:
        return self.key(name) in self._on_page

    def carry(self, kinds: Iterable[type[Section]]) -> str:
        """What `CARRIED` holds for these sections, so that they lose nothing by not being drawn."""
        names = [name for kind in kinds for name in self.names_in(kind)]
        # A blank stands for a checkbox that is not ticked.
        values = {name: self.fields.getlist(self.key(name)) or [""] for name in names}

        return urlencode(values, doseq=True)

    def names_in(self, kind: type[Section]) -> list[str]:
        names = list(kind.base_fields | kind.values(self.base))
        if kind is AncestriesSection:
            rows = self.key(f"{ancestries.PREFIX}-")
            names += [key.removeprefix(self.key()) for key in self.fields if key.startswith(rows)]

        return names

    def key(self, name: str = "") -> str:
        return f"{self.prefix}-{name}" if self.prefix else name

    def get(self, name: str) -> str:
        return str(self.fields.get(self.key(name), ""))

    @property
    def drawn(self) -> str:
        """What `DRAWN` holds when the form is drawn from this."""
        return (
            f"{GameSection.values(self.base)['game']} {self.get('rolls').strip() or '-'} "
            f"{len(self.abilities)} {as_key(self.get('table'))}"
        )

    def _put(self, values: Mapping[str, Any]) -> None:
        for name, sent in as_sent(values).items():
            self.fields.setlist(self.key(name), list(sent))

    def _holds(self, values: Mapping[str, list[str]]) -> bool:
        def words(sent: list[str]) -> list[str]:
            return " ".join(sent).split()

        return all(words(self.fields.getlist(self.key(n))) == words(v) for n, v in values.items())

    def _unpack_carried(self) -> None:
        for query in self.fields.getlist(self.key(CARRIED)):
            for name, values in QueryDict(query).lists():
                if self.key(name) not in self.fields:
                    self._put({name: values})

    def _fill_in(self) -> None:
        is_whole = WHOLE_FORM in self.fields

        # A script that changes the methods keeps the scale, even one that a method had forced.
        if not is_whole and self.get("method") and self.key("scale") not in self.fields:
            self._put({"scale": self.base.scale})

        for kind in SECTIONS:
            unticked = kind.checkboxes() if is_whole else []
            for name, sent in section_values(kind, self.base).items():
                if self.key(name) not in self.fields and name not in unticked:
                    self.fields.setlist(self.key(name), sent)

    def _follow_score_range(self, drawn: _AsDrawn) -> None:
        """The range sets the table only if it is the range that the GM has changed."""
        picked = self.get(SCORE_RANGE)

        if picked in SCORE_RANGES and picked != drawn.table and self.get("table") in SCORE_RANGES:
            self._put({"table": picked})

    def _fit_target_to_abilities(self, drawn: _AsDrawn) -> None:
        """A total that the GM typed is left alone."""
        if drawn.ability_count and self.get("target") == str(self.target_for(drawn.ability_count)):
            self._put({"target": self.target_for(len(self.abilities))})

    def _fit_rolls_to_abilities(self, count_before: int) -> None:
        """Keep as many spare rolls as there were before the abilities changed."""
        if rolls := _small(self.get("rolls")):
            self._put({"rolls": rolls - count_before + len(self.abilities)})

    def _fit_dice_to_abilities(self) -> None:
        """An ability that has gone takes its dice with it. Text just typed is left to be judged."""
        former = self.drawn_game.rules if self.has_new_game else self.base
        as_it_was = ability_dice_text(former.ability_dice, former.abilities)
        follows = self.edit == "redraw" or self._holds({"ability_dice": [as_it_was]})

        if follows and self.abilities != former.abilities:
            with suppress(RuleError):
                own = read_ability_dice(self.get("ability_dice"), former.abilities)
                self._put({"ability_dice": ability_dice_text(own, self.abilities)})

    def _change_game(self, old: Game, new: Game) -> list[str]:
        """Take the new game's values, but for sections that the GM changed. Give their titles."""
        kept = []
        by_the_book = as_sent({"method": list(old.book_methods)})

        for kind in SECTIONS[1:]:
            before, values = section_values(kind, old.rules), section_values(kind, new.rules)

            if kind is MethodsSection and old.book_methods and self._holds(by_the_book):
                self._put({"method": list(new.book_methods or new.rules.methods)})
            elif self._holds(before) and not self._has_removed(kind):
                self._put(values)
            else:
                if kind.has_separate_rules:
                    self._put({n: v for n, v in values.items() if self._holds({n: before[n]})})
                if not self._holds(values):
                    kept.append(kind.title)

        return kept

    def _has_removed(self, kind: type[Section]) -> bool:
        removed = (
            name.startswith(self.key("ancestry")) and name.endswith("DELETE")
            for name in self.fields
        )

        return kind is AncestriesSection and any(removed)

    def _make_edit(self, game: Game) -> None:
        """Do what a button other than Save asked for."""
        table = TABLES.get(self.get("table"))

        if dice := self.get(USE_DICE):
            self._put({"dice": notation_to_words(dice)})
            self.edit = USE_DICE
        elif self.edit == "game-rules":
            self._put(field_values(game.rules))
        elif self.edit == "book-methods" and game.book_methods:
            self._put({"method": list(game.book_methods)})
        elif self.edit == "reset-chart":
            self._put(ChartSection.values(HouseRules()))
        elif self.edit == "edit-table" and table:
            self._put({"table": CUSTOM, **TableSection.cells(table)})
        elif self.edit == "add-ancestry":
            rows = _small(self.get("ancestry-TOTAL_FORMS")) or 0
            self._put({"ancestry-TOTAL_FORMS": min(rows + 1, MAX_ANCESTRIES)})
        elif self.edit.startswith("target="):
            self._put({"target": self.edit.removeprefix("target=")})

        # A custom table starts from the one in use, unless the GM has typed costs of their own.
        if table and any(self._holds(as_sent(TableSection.cells(t))) for t in TABLES.values()):
            self._put(TableSection.cells(table))

    def _read_abilities(self) -> Abilities:
        try:
            return read_abilities(self.get("abilities"))
        except RuleError:
            return self.base.abilities
