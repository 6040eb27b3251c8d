"""Log entries that only the GM can cause."""

from dataclasses import dataclass

from .entries import Entry
from .house import Pace
from .words import counted


@dataclass(frozen=True)
class Ruling(Entry):
    topic = "GM actions"
    by_gm = True


@dataclass(frozen=True)
class Renamed(Ruling):
    kind = "rename"

    old: str
    new: str

    @property
    def text(self) -> str:
        return f"The GM renamed {self.old} to {self.new}."


@dataclass(frozen=True)
class Retired(Ruling):
    kind = "retire"
    text = "The GM retired this character."


@dataclass(frozen=True)
class Restored(Ruling):
    kind = "restore"
    text = "The GM restored this character."


@dataclass(frozen=True)
class SetAside(Ruling):
    kind = "fresh-start"
    text = "The GM allowed a fresh start, and this attempt was set aside."


@dataclass(frozen=True)
class Reopened(Ruling):
    kind = "reopen"
    text = "The GM reopened the assignment of scores."


@dataclass(frozen=True)
class LinkShown(Ruling):
    kind = "link-shown"
    text = "The GM looked up the player's link."


@dataclass(frozen=True)
class LinkReplaced(Ruling):
    kind = "link-replaced"
    text = "The GM replaced the player's link."


@dataclass(frozen=True)
class LevelRaised(Ruling):
    kind = "level"

    level: int
    attempts: int

    @property
    def text(self) -> str:
        pays = f", which brings {counted(self.attempts, 'attempt')}" if self.attempts else ""

        return f"The GM raised the level to {self.level}{pays}."


@dataclass(frozen=True)
class LevelWithdrawn(Ruling):
    kind = "level-withdrawn"

    level: int

    @property
    def text(self) -> str:
        return f"The GM withdrew level {self.level}."


@dataclass(frozen=True)
class AttemptGranted(Ruling):
    kind = "grant"
    text = "The GM granted an extra attempt."


@dataclass(frozen=True)
class PaceChanged(Ruling):
    kind = "pace"

    pace: Pace

    @property
    def text(self) -> str:
        return f"The GM set the pace of advancement to {self.pace}."


@dataclass(frozen=True)
class CampaignChanged(Ruling):
    """A change to the campaign as a whole. It is in no character's log, so nothing replays it."""

    kind = "campaign"

    change: str

    @property
    def text(self) -> str:
        return f"The GM {self.change}."
