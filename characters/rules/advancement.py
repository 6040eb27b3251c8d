"""Levels, and the attempts to raise a score that they bring."""

from dataclasses import dataclass, replace

from .abilities import ABILITIES, Ability, Scale, Six
from .chart import FACES, TOP_SCORE, Chart, tops_its_range
from .dice import D6, Dice, Throw
from .entries import Entry, Reading, Thrown
from .errors import require
from .house import Pace
from .rulings import LevelRaised
from .steps import Made, RollingStep, Step
from .words import a_score, counted, listing, percent, signed

MAX_LEVEL = 100
MAX_WAITING = 200


@dataclass(frozen=True)
class Picked(Entry):
    kind = "pick"
    topic = "Advancement"

    abilities: tuple[Ability, ...]

    def __post_init__(self) -> None:
        require(self.abilities, "Pick an ability.")

    @property
    def text(self) -> str:
        return f"Picked {listing(ability.label for ability in self.abilities)} to advance."


@dataclass(frozen=True)
class Advanced(Thrown):
    kind = "advance"
    topic = "Advancement"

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


@dataclass(frozen=True)
class Prospect:
    """What one ability needs in order to rise."""

    ability: Ability
    score: int
    modifier: int
    ancestry: str
    chart: Chart

    @property
    def face(self) -> int | None:
        return self.chart.face_needed(self.score, self.modifier)

    @property
    def chance(self) -> float:
        return (FACES[-1] + 1 - self.face) / len(FACES) if self.face else 0

    @property
    def needs(self) -> str:
        if self.score >= TOP_SCORE:
            return f"cannot rise: nothing rises past {TOP_SCORE}"

        if self.face is None:
            unaided = self.chart.face_needed(self.score)
            penalty = f"the {self.ancestry.lower()}'s {signed(self.modifier)}"
            return f"cannot rise: {penalty} never makes a {unaided}"

        faces = "a 6" if self.face == FACES[-1] else f"{self.face} or more"

        return f"{'any roll' if self.face == FACES[0] else faces}, {percent(self.chance)}"


@dataclass(frozen=True)
class Grant:
    """Attempts that are picked together, each for a different ability. An extra has no level."""

    attempts: int
    level: int | None = None


@dataclass(frozen=True)
class Career:
    pace: Pace
    levels: tuple[LevelRaised, ...] = ()
    waiting: tuple[Grant, ...] = ()
    picked: tuple[Ability, ...] = ()
    spent: tuple[Advanced, ...] = ()

    @property
    def level(self) -> int:
        return len(self.levels) + 1

    @property
    def attempts_waiting(self) -> int:
        return len(self.picked) + sum(grant.attempts for grant in self.waiting)

    @property
    def has_advanced(self) -> bool:
        return bool(self.picked or self.spent)

    @property
    def next_level(self) -> LevelRaised:
        return LevelRaised(self.level + 1, self.pace.attempts_at(self.level + 1))

    def scores(self, made: Made) -> Six:
        latest = {attempt.reading.ability: attempt.after for attempt in self.spent}

        return tuple(map(latest.get, ABILITIES, made.starting_scores))

    def raised(self, entry: LevelRaised) -> "Career":
        require(self.level < MAX_LEVEL, f"Levels stop at {MAX_LEVEL}.")
        require(entry == self.next_level, "That is not what the next level brings.")

        grants = (Grant(entry.attempts, entry.level),) if entry.attempts else ()

        return replace(self, levels=(*self.levels, entry), waiting=self.waiting + grants)

    def withdrawn(self, level: int) -> "Career":
        require(self.levels, "Level 1 cannot be withdrawn.")
        require(level == self.level, "Only the latest level can be withdrawn.")

        others = tuple(grant for grant in self.waiting if grant.level != level)
        require(
            others != self.waiting or not self.levels[-1].attempts,
            f"Level {level} cannot be withdrawn, because its attempts are spent.",
        )

        return replace(self, levels=self.levels[:-1], waiting=others)

    def granted(self) -> "Career":
        require(len(self.waiting) < MAX_WAITING, f"{MAX_WAITING} attempts are waiting already.")

        return replace(self, waiting=(*self.waiting, Grant(1)))

    def after_picking(self, abilities: tuple[Ability, ...]) -> "Career":
        require(self.waiting and not self.picked, "No attempt is waiting.")

        attempts = self.waiting[0].attempts
        require(
            len(abilities) == len(set(abilities)) == attempts,
            f"Pick exactly {counted(attempts, 'ability', 'abilities')}.",
        )

        return replace(self, waiting=self.waiting[1:], picked=abilities)

    def after_rolling(self, attempt: Advanced) -> "Career":
        return replace(self, picked=self.picked[1:], spent=(*self.spent, attempt))

    def step(self, made: Made) -> Step:
        if self.picked:
            return Attempting(made.rules, made, self)

        return Picking(made.rules, made, self) if self.waiting else made


@dataclass(frozen=True)
class _Advancing(Step):
    made: Made
    career: Career

    def prospect(self, ability: Ability) -> Prospect:
        made = self.made
        score, modifier = ability.of(self.career.scores(made)), ability.of(made.d6_modifiers)

        return Prospect(ability, score, modifier, made.ancestry.name, self.rules.chart)


@dataclass(frozen=True)
class Picking(_Advancing):
    label = "Attempt waiting"

    @property
    def grant(self) -> Grant:
        return self.career.waiting[0]

    @property
    def prospects(self) -> list[Prospect]:
        return [self.prospect(ability) for ability in ABILITIES]


@dataclass(frozen=True)
class Attempting(_Advancing, RollingStep):
    label = "Advancing"

    @property
    def dice(self) -> Dice:
        return D6

    @property
    def awaited(self) -> tuple[str, ...]:
        return tuple(ability.label for ability in self.career.picked)

    @property
    def prospects(self) -> list[Prospect]:
        return [self.prospect(ability) for ability in self.career.picked]

    def record(self, thrown: Throw) -> Advanced:
        prospect, chart, face = self.prospects[0], self.rules.chart, thrown.result
        score, modifier = prospect.score, prospect.modifier

        return Advanced(
            thrown.source,
            thrown.dice,
            Reading(prospect.ability, Scale.OLD_SCHOOL.modifier(score), face, modifier),
            before=score,
            after=chart.advance(score, face, modifier),
            chart_gives=chart.reading(score, face, modifier),
        )
