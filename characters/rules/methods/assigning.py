"""The last step of the methods that make scores directly: placing them, and an ancestry."""

from dataclasses import dataclass, replace

from ..engine.entries import Assigned, Entry
from ..engine.steps import AncestryStep, Made, Step
from ..errors import require
from ..house import Arranging
from ..house.abilities import Six
from ..house.ancestry import Ancestry, describe_changes
from ..words import listing


@dataclass(frozen=True, kw_only=True)
class Confirming(AncestryStep):
    """A step that ends with the player confirming six scores."""

    # What was confirmed before the GM reopened the step.
    confirmed: Assigned | None = None

    @property
    def is_free(self) -> bool:
        return True

    def effect(self, ancestry: Ancestry) -> str:
        return describe_changes(ancestry.adjustments) if self.rules.adjustments else ""

    def check_scores(self, scores: Six) -> None:
        raise NotImplementedError

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, Assigned):
            return super().after(entry)

        self.check_scores(entry.scores)
        ancestry = self.ancestry(entry.ancestry)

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
