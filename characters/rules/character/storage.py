"""House rules and log entries to JSON data, and back.

The field names of those dataclasses are therefore the stored format.
"""

from typing import Any

from cattrs import ForbiddenExtraKeysError
from cattrs.preconf.json import make_converter

from ..dice import Dice, from_notation
from ..engine.entries import KINDS, Entry
from ..errors import RuleError
from ..house import HouseRules
from ..methods import offered
from . import state  # noqa: F401 (importing it defines every kind of entry)

# A field that was renamed without a migration must fail loudly, not fall back on its default.
_converter = make_converter(forbid_extra_keys=True, detailed_validation=False)
_dice_from_fields = _converter.get_structure_hook(Dice)

_MALFORMED = (ForbiddenExtraKeysError, KeyError, TypeError, ValueError, AttributeError)


@_converter.register_structure_hook
def _dice_from(data: object, kind: type) -> Dice:
    """Dice are stored field by field, and exported as their notation."""
    return from_notation(data) if isinstance(data, str) else _dice_from_fields(data, kind)


def to_data(value: HouseRules | Entry) -> dict[str, Any]:
    data: dict[str, Any] = _converter.unstructure(value)

    return data


def rules_from(data: object) -> HouseRules:
    """Rules as they are stored or exported. Raises `RuleError` if they are impossible."""
    try:
        rules = _converter.structure(data, HouseRules)
    except RuleError:
        raise
    except _MALFORMED as error:
        raise RuleError("These are not house rules that Abilgen can read.") from error

    offered(rules)

    return rules


def entry_from(kind: str, data: object) -> Entry | None:
    """The entry, or nothing if the data has been damaged."""
    try:
        return _converter.structure(data, KINDS[kind])
    except _MALFORMED:
        return None
