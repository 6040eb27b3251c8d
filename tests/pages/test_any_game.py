"""Any game's dice and modifiers, from the GM's form to the sheet and the exports."""

import pytest

from characters.models import Campaign

from ..rules.table import three_d6

CLASSIC_IN_ORDER = {"method": "classic", "arranging": "in-order"}


def real_dice(gm, player, **rules):
    player.join(gm.create(real_dice="on", **rules))
    player.press(dice="real")


def test_call_of_cthulhu_is_typed_by_label_and_shown_with_halves_and_fifths(gm, player):
    real_dice(gm, player, game="coc7")

    assert "For Size, Intelligence and Education, roll (2d6+6) × 5." in player.page.text

    player.type("CON 20 STR 65 SIZ 40 DEX 50 APP 15 INT 90 POW 55 EDU 70 LUCK 35")
    exported = gm.export()
    (character,) = exported["characters"]

    assert "Strength 65 32/13" in player.page.text
    assert (character["scores"]["con"], character["modifiers"]["con"]) == (20, None)
    assert exported["campaign"]["rules"]["ability_dice"] == dict.fromkeys(
        ("siz", "int", "edu"), "(2d6+6)*5"
    )


def test_a_result_that_was_not_multiplied_is_refused_beside_its_box(gm, player):
    real_dice(gm, player, game="coc7")

    assert "(3d6 × 5) cannot give 13. They give 15 to 90" in player.type(13).text


def test_a_gm_types_dice_and_modifiers_of_their_own(gm, player, script):
    script(*three_d6(3, 9, 12, 13, 18), 1, 1)
    link = gm.create(
        dice="3d6",
        ability_dice="charisma: 2d6+6",
        scale="custom",
        modifier_table="3-8 -1\n9-12 0\n13-17 +1\n18 +3",
        **CLASSIC_IN_ORDER,
    )

    assert "−1 for 3–8, +0 for 9–12, +1 for 13–17 and +3 for 18" in player.get(link).text

    player.join(link).finish()
    (character,) = gm.export()["characters"]

    assert list(character["modifiers"].values()) == [-1, 0, 0, 1, 3, -1]

    saved = Campaign.objects.get().rules
    gm.get(f"{gm.screen}rules/")

    assert (gm.press().path, Campaign.objects.get().rules) == (gm.screen, saved)


def test_a_player_tops_up_and_is_warned_of_unspent_points(gm, player):
    real_dice(gm, player, method="classic", top_up="on", target=25)
    player.type(12, 11, 10, 10, 9, 8)

    assert "you get 13 points" in player.press().text
    assert "13 points unspent" in player.press().text
    assert "cannot fall below the 9" in player.press(str=16, dex=15, wis=8, cha=11).text

    player.press(wis=9, cha=10)

    assert player.scores == (16, 15, 10, 10, 9, 10)
    assert "Topping up took Strength from 12 to 16, Dexterity from 11 to 15" in player.page.text
    assert player.press("Change top-up").value("[name=str]") == "16"


def test_no_score_becomes_14_until_the_player_picks_it(gm, player, script):
    script(*three_d6(9, 16, 5, 12, 10, 11))
    player.join(gm.create(game="swn")).press()

    assert "Pick an ability, or None." in player.press().text

    player.press(ability="con")

    assert player.scores == (9, 16, 14, 12, 10, 11)


def test_travellers_balanced_scores_add_up_to_42(gm, player):
    player.join(gm.create(game="traveller", method="balanced")).finish()

    assert sum(player.scores) == 42


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "coc7", "method": "balanced"}, "needs the same dice for every ability"),
        ({"method": "classic", "ability_dice": "Str: 3d6"}, "only if rolled scores are kept in"),
        ({"scale": "custom"}, "Type your table."),
        ({"scale": "custom", "modifier_table": "3-8: -1; 10-18: 0"}, "a modifier for 9"),
        ({"game": "5e-2024", "method": "classic", "top_up": "on"}, "Only 8 to 15 have one"),
    ],
)
def test_the_form_refuses_what_makes_no_sense(gm, fields, cause):
    assert cause in gm.post("/new/", {"name": "Mine", **fields, **gm.token}).text
    assert not Campaign.objects.exists()


def test_rolling_with_no_campaign_tops_up_and_takes_the_14(player):
    topped_up = player.get("/roll/?method=classic&top_up=on&table=sum&target=120")
    swn = player.get("/roll.json?game=swn&count=30").json["characters"]

    assert sum(map(int, topped_up.all(".figures b"))) == 120
    assert all(14 in c["scores"].values() or min(c["scores"].values()) > 14 for c in swn)


def test_the_odds_of_multiplied_dice_list_only_the_scores_that_can_come(player):
    text = player.get("/odds/?game=coc7").text

    assert "Scores run from 15 to 90, and 11% of characters have a 90." in text
    assert "16 0" not in text
