from dataclasses import replace

import pytest

from characters.rules.character.storage import rules_from, to_data
from characters.rules.errors import RuleError
from characters.rules.house import HouseRules
from characters.rules.house.ancestry import Ancestry
from characters.rules.house.costs import TABLES

DEFAULTS = to_data(HouseRules())


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("rolls", 999, "The scores rolled can be 6 to 12, and not 999."),
        ("sets", 0, "The sets rolled can be 1 to 12, and not 0."),
        ("array", (15,), "An array has six scores, and this has 1."),
        ("array", (101, 14, 13, 12, 10, 8), "A score can be 1 to 100, and not 101."),
        ("target", 595, "The point buy can be −594 to 594, and not 595."),
        ("bonus_points", -1, "The bonus points can be 0 to 6, and not −1."),
        ("ancestries", (Ancestry("Elf"), Ancestry("ELF")), "ELF is in the list twice."),
        ("ancestries", (Ancestry(""),), "An ancestry needs a name of up to 60 characters."),
        ("table", replace(TABLES["5e"], lowest=9), "Those are not the costs of the 5e table."),
    ],
)
def test_an_impossible_value_is_refused_by_name(setting, value, cause):
    with pytest.raises(RuleError) as refusal:
        HouseRules(**{setting: value})

    assert (refusal.value.setting, str(refusal.value)) == (setting, cause)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rolls": 999}, "6 to 12"),
        ({"methods": []}, "at least one method"),
        ({"methods": ["array", "array"]}, "each method once"),
        ({"methods": ["astrology"]}, "no method called astrology"),
        ({"pace": {"abilities": 7}}, "0 to 6"),
        ({"standard": {"high_count": 2}}, "A high score can be 1 to 30"),
        ({"chart": {"rows": [[3] * 6] * 7}}, "must stay within 4–5"),
        ({"chart": {"rows": []}}, "a row for each bonus"),
        ({"table": {"key": "custom", "lowest": 8, "costs": [1, 0]}}, "never costs less"),
        ({"ancestries": [{"name": "Elf", "adjustments": [11] * 6}]}, "−10 to 10"),
        ({"ancestries": [{"name": "Elf", "adjustments": [2]}]}, "for each ability"),
        ({"dice": {"pools": [{"count": 500, "sides": 6}]}}, "the most is 20"),
        ({"dice": {"pools": [{"count": 2, "sides": 6, "drop_lowest": 2}]}}, "keeps none"),
        ({"dice": "4d6!"}, "Exploding"),
        ({"scale": "metric"}, "not house rules that Abilgen can read"),
        ({"mood": "grim"}, "not house rules that Abilgen can read"),
    ],
)
def test_stored_rules_meet_the_same_checks(changes, cause):
    with pytest.raises(RuleError, match=cause):
        rules_from(DEFAULTS | changes)
