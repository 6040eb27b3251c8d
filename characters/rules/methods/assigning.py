"""The last step of the methods that make scores directly: placing them, and an ancestry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..abilities import ABILITIES, ZEROS, Six
from ..ancestry import NO_ANCESTRY, Ancestry, describe_changes
from ..entries import Assigned, Entry
from ..errors import RuleError, require
from ..house import Arranging
from ..steps import Made, Step
from ..words import listing


def find_ancestry(choices: Sequence[Ancestry], name: str) -> Ancestry:
    for ancestry in choices or [NO_ANCESTRY]:
        if ancestry.name == name:
            return ancestry

    raise RuleError("That ancestry is not on offer here.")


@dataclass(frozen=True, kw_only=True)
class Confirming(Step):
    """A step that ends with the player confirming six scores."""

    # What was confirmed before the GM reopened the step.
    confirmed: Assigned | None = None

    @property
    def ancestries(self) -> tuple[Ancestry, ...]:
        """The ancestries to choose from: none, unless the choice changes something."""
        ancestries = self.rules.ancestries
        matters = self.rules.adjustments and any(a.adjustments != ZEROS for a in ancestries)

        return ancestries if matters else ()

    @property
    def is_free(self) -> bool:
        return True

    def effect_of(self, ancestry: Ancestry) -> str:
        return describe_changes(ancestry.adjustments) or "No adjustments"

    def check_scores(self, scores: Six) -> None:
        require(len(scores) == len(ABILITIES), "Give each of the six abilities a score.")

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, Assigned):
            return super().after(entry)

        self.check_scores(entry.scores)
        ancestry = find_ancestry(self.ancestries, entry.ancestry)

        return Made(
            self.rules,
            origin=replace(self, confirmed=entry),
            base_scores=entry.scores,
            ancestry=ancestry,
            adjustments=ancestry.adjustments,
            can_reopen=self.is_free,
        )


@dataclass(frozen=True)
class Assigning(Confirming):
    label = "Assigning"

    scores: Six
    arranging: Arranging

    @property
    def in_hand(self) -> tuple[int, ...]:
        return self.scores

    @property
    def is_free(self) -> bool:
        return self.arranging is Arranging.FREE

    def check_scores(self, scores: Six) -> None:
        require(
            sorted(scores) == sorted(self.scores),
            f"Use each of your scores once: {listing(sorted(self.scores, reverse=True))}.",
        )

        moved = sum(mine != rolled for mine, rolled in zip(scores, self.scores, strict=True))

        if self.arranging is Arranging.IN_ORDER:
            require(moved == 0, "The scores stay in the order rolled.")
        elif self.arranging is Arranging.ONE_SWAP:
            require(moved <= 2, "You may swap only one pair of scores.")
