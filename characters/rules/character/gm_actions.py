"""What the GM's actions add to a log. Those about levels are in `growth`."""

from dataclasses import dataclass

from ..engine.entries import GmAction


@dataclass(frozen=True)
class Renamed(GmAction):
    kind = "rename"
    subject = "name"

    old: str
    new: str

    @property
    def text(self) -> str:
        return f"The GM renamed {self.old} to {self.new}."


@dataclass(frozen=True)
class PlayerNamed(GmAction):
    kind = "player"
    subject = "name"

    old: str
    new: str

    @property
    def text(self) -> str:
        return (
            f"The GM changed the player's name from {self.old or 'none'} to {self.new or 'none'}."
        )


@dataclass(frozen=True)
class Retired(GmAction):
    kind = "retire"
    subject = "standing"
    text = "The GM retired this character."


@dataclass(frozen=True)
class Died(Retired):
    kind = "death"
    text = "The GM marked this character as dead."


@dataclass(frozen=True)
class Restored(GmAction):
    kind = "restore"
    subject = "standing"
    text = "The GM restored this character."


@dataclass(frozen=True)
class SetAside(GmAction):
    kind = "fresh-start"
    subject = "standing"
    text = "The GM allowed a fresh start, and this character was set aside."


@dataclass(frozen=True)
class Reopened(GmAction):
    kind = "reopen"
    subject = "reopening"
    text = "The GM reopened the assignment of scores."


@dataclass(frozen=True)
class LinkShown(GmAction):
    kind = "link-shown"
    text = "The GM looked up the player's link."


@dataclass(frozen=True)
class LinkReplaced(GmAction):
    kind = "link-replaced"
    subject = "link"
    text = "The GM replaced the player's link."


@dataclass(frozen=True)
class CampaignChanged(GmAction):
    """A change to the campaign as a whole. It is in no character's log, so nothing replays it."""

    kind = "campaign"

    change: str

    # What it touched, such as "seats", for telling a real conflict from a false one.
    about: str = ""

    @property
    def text(self) -> str:
        return f"The GM {self.change}."
