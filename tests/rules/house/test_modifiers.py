import pytest

from characters.rules.house import HouseRules
from characters.rules.house.games import GAMES
from characters.rules.house.modifiers import ModifierTable, Scale


@pytest.mark.parametrize(
    ("game", "modifiers"),
    [
        ("swn", {1: -2, 3: -2, 4: -1, 7: -1, 8: 0, 13: 0, 14: 1, 17: 1, 18: 2, 25: 2}),
        ("traveller", {0: -3, 1: -2, 2: -2, 3: -1, 5: -1, 6: 0, 8: 0, 9: 1, 12: 2, 15: 3, 20: 3}),
        ("shadowdark", {1: -4, 3: -4, 4: -3, 10: 0, 17: 3, 18: 4, 20: 4}),
        ("d20", {1: -5, 20: 5, 100: 45}),
        ("coc7", {65: None}),
    ],
)
def test_each_games_modifiers(game, modifiers):
    assert {score: GAMES[game].rules.modifier(score) for score in modifiers} == modifiers


def test_a_percentile_score_shows_its_half_and_its_fifth():
    assert GAMES["coc7"].rules.with_modifier(65) == "65 (32/13)"


def test_the_ends_of_the_gms_own_table_stretch():
    rules = HouseRules(scale=Scale.CUSTOM, modifier_table=ModifierTable(8, (-1, 0, 0, 2)))

    assert [rules.beside(score) for score in (1, 8, 10, 11, 99)] == ["−1", "−1", "+0", "+2", "+2"]
