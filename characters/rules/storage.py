"""House rules and log entries to JSON data, and back.

The field names of those dataclasses are therefore the stored format.
"""

from typing import Any

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from . import character  # noqa: F401 (importing it defines every kind of entry)
from .entries import KINDS, Entry
from .house import HouseRules

# A field that was renamed without a migration must fail loudly, not fall back on its default.
_converter = make_converter(forbid_extra_keys=True)


def to_data(value: HouseRules | Entry) -> dict[str, Any]:
    data: dict[str, Any] = _converter.unstructure(value)

    return data


def rules_from(data: object) -> HouseRules:
    return _converter.structure(data, HouseRules)


def entry_from(kind: str, data: object) -> Entry | None:
    """The entry, or nothing if the data has been damaged."""
    try:
        return _converter.structure(data, KINDS[kind])
    except (BaseValidationError, KeyError, TypeError, AttributeError):
        return None
