"""What levels and attempts add to a log."""

from dataclasses import dataclass

from ..dice import Throw
from ..engine.entries import Entry, GmAction, Reading, Thrown, Topic
from ..errors import require
from ..house import Pace
from ..house.abilities import Ability
from ..house.chart import TOP_SCORE, tops_its_range
from ..words import a_score, counted, listing


@dataclass(frozen=True)
class LevelRaised(GmAction):
    kind = "level"
    subject = "level"

    level: int
    attempts: int

    @property
    def text(self) -> str:
        pays = f", which brings {counted(self.attempts, 'attempt')}" if self.attempts else ""

        return f"The GM raised the level to {self.level}{pays}."


@dataclass(frozen=True)
class LevelWithdrawn(GmAction):
    kind = "level-withdrawn"
    subject = "level"

    level: int

    @property
    def text(self) -> str:
        return f"The GM withdrew level {self.level}."


@dataclass(frozen=True)
class AttemptGranted(GmAction):
    kind = "grant"
    subject = "grant"
    text = "The GM granted an extra attempt."


@dataclass(frozen=True)
class PaceChanged(GmAction):
    kind = "pace"

    pace: Pace

    @property
    def text(self) -> str:
        return f"The GM set the pace of level-ups to {self.pace}."


@dataclass(frozen=True)
class Picked(Entry):
    kind = "pick"
    topic = Topic.LEVEL_UPS

    abilities: tuple[Ability, ...]

    def __post_init__(self) -> None:
        require(self.abilities, "Pick an ability.")

    @property
    def text(self) -> str:
        return f"Picked {listing(ability.label for ability in self.abilities)} to raise."


@dataclass(frozen=True)
class Advanced(Thrown):
    kind = "advance"
    topic = Topic.LEVEL_UPS

    reading: Reading
    before: int
    after: int
    chart_gives: int

    @property
    def throw(self) -> Throw:
        return Throw(self.reading.face, self.source, self.dice)

    @property
    def rose(self) -> bool:
        return self.after > self.before

    @property
    def text(self) -> str:
        reading = self.reading
        why = why_it_went(self.before, self.after, self.chart_gives)

        return f"{self.verb} {reading.arithmetic} for {reading.ability.label}. {why}"


def why_it_went(before: int, after: int, chart_gives: int) -> str:
    outcome = f"it rises to {after}" if after > before else f"it stays at {before}"

    if before >= TOP_SCORE:
        return f"Nothing rises past {TOP_SCORE}, so {outcome}."
    if tops_its_range(before):
        return f"{a_score(before).capitalize()} tops its range and needs a 6, so {outcome}."

    beats = "beats" if after > before else "does not beat"

    return f"The chart gives {chart_gives}, which {beats} {before}, so {outcome}."
