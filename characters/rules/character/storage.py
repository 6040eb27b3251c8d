"""House rules and log entries to JSON data, and back.

The field names of those dataclasses are therefore the stored format.
"""

from typing import Any

from cattrs import ForbiddenExtraKeysError
from cattrs.preconf.json import make_converter

from ..dice import Dice, from_notation, notation
from ..engine.entries import KINDS, Entry
from ..errors import RuleError
from ..house import HouseRules
from ..house.abilities import Abilities
from ..house.ability_dice import AbilityDice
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


_converter.register_unstructure_hook(Abilities, lambda abilities: list(abilities.names))
_converter.register_structure_hook(
    Abilities, lambda names, _: Abilities(_converter.structure(names, tuple[str, ...]))
)

_converter.register_unstructure_hook(
    AbilityDice, lambda own: {key: notation(dice) for key, dice in own.pairs}
)
_converter.register_structure_hook(
    AbilityDice, lambda data, _: AbilityDice.of(_converter.structure(data, dict[str, Dice]))
)


def to_data(value: HouseRules | Entry) -> dict[str, Any]:
    data: dict[str, Any] = _converter.unstructure(value)

    return data


def exported(rules: HouseRules) -> dict[str, Any]:
    data = to_data(rules) | {"dice": notation(rules.dice), "arrays": rules.arrays}
    del data["more_arrays"]

    return data


def rules_from(data: object) -> HouseRules:
    """Rules as they are stored or exported. Raises `RuleError` if they are impossible."""
    try:
        if isinstance(data, dict) and "arrays" in data:
            data = data | {"more_arrays": data["arrays"][1:]}
            del data["arrays"]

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
