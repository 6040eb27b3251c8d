"""Naming a character that was begun without a name."""

from dataclasses import dataclass

from ..engine.entries import Entry
from ..engine.steps import Step
from ..errors import require


@dataclass(frozen=True)
class Named(Entry):
    kind = "name"

    name: str

    def __post_init__(self) -> None:
        require(self.name, "Type a name.", "name")

    @property
    def text(self) -> str:
        return f"Named the character {self.name}."


@dataclass(frozen=True)
class Naming(Step):
    label = "Naming"
