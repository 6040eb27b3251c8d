"""A finished character, ability by ability."""

from dataclasses import dataclass

from ..growth.entries import Advanced
from ..house.abilities import ABILITIES, Ability
from .state import CharacterState


@dataclass(frozen=True)
class ScoreLine:
    """One ability's score, and how it came to be."""

    ability: Ability
    base: int
    adjustment: int
    attempts: tuple[Advanced, ...]
    score: int
    modifier: int

    @property
    def has_history(self) -> bool:
        return bool(self.adjustment or self.attempts)


def score_lines(state: CharacterState) -> list[ScoreLine]:
    if not (made := state.made):
        return []

    scores, starting = state.career.scores(made), made.starting_scores

    return [
        ScoreLine(
            ability,
            base,
            adjustment=start - base,
            attempts=tuple(a for a in state.career.spent if a.reading.ability is ability),
            score=score,
            modifier=state.rules.scale.modifier(score),
        )
        for ability, base, start, score in zip(
            ABILITIES, made.base_scores, starting, scores, strict=True
        )
    ]
