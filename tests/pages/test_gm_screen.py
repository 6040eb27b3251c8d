import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions import playing
from characters.models import Campaign, Character, RollLog

from ..person import HTMX
from ..visitor import Visitor


def poll_address(page):
    return page.attribute("#live", "hx-get")


def test_an_unchanged_poll_costs_two_queries_and_sends_no_body(
    gm, link, player, django_assert_num_queries
):
    player.join(link).finish()
    address = poll_address(gm.reload())

    with django_assert_num_queries(2):
        reply = gm.get(address, HTMX)

    assert (reply.status, reply.body) == (204, b"")


def test_a_poll_after_a_roll_brings_the_change(gm, link, player):
    player.join(link)
    address = poll_address(gm.reload())
    player.press("Roll one")

    assert "Rolled" in gm.get(address, HTMX).text


def test_the_screen_makes_as_many_queries_for_500_characters_as_for_5(gm, link):
    campaign, counts = Campaign.objects.get(), []

    for size in (5, 500):
        for number in range(campaign.characters.count(), size):
            playing.join(campaign, f"browser {number % 7}", f"Hero {number}", "", None)

        with CaptureQueriesContext(connection) as queries:
            page = gm.reload()

        counts.append(len(queries))

    assert counts[0] == counts[1]
    assert len(page.all(".party tbody tr")) == 50
    assert "Hero 50" in gm.follow("Next").all(".party tbody th a")


def test_the_party_shows_finished_and_unfinished_characters(gm):
    link = gm.create(method="array")
    Visitor().join(link, "Ada", player="Sam").finish()
    Visitor().join(link, "Bo")
    finished, unfinished = gm.reload().all(".party tbody tr")

    assert "15 +2 14 +2 13 +1 12 +1 10 +0 8 −1 Finished ✓ Checked" in finished
    assert "Assigning ✓ Checked" in unfinished


def test_the_log_filters_by_character_and_by_kind(gm, link, script):
    script(then=4)

    for name in ("Ada", "Bo"):
        Visitor().join(link, name).press()

    gm.reload()
    gm.follow("Log of Bo")
    page = gm.follow("Rolls")

    assert set(page.all(".log .when b")) == {"Bo"}
    assert page.all(".log .what")[-5:] == ["Rolled 12."] * 5
    assert page.all(".log .dropped") == ["4"] * 5


def test_a_score_changed_in_the_database_is_caught(gm, player):
    player.join(gm.create(method="array")).finish()
    Character.objects.update(scores=[18, 14, 13, 12, 10, 8])
    text = gm.reload().text

    assert "Entry 3 disagrees. The log gives scores 15 14 13 12 10 8, but" in text
    assert "Checked" not in text


@pytest.mark.parametrize(
    "tamper",
    [
        lambda row: row.update(data=row.get().data | {"score": 19}),
        lambda row: row.update(data={"score": "high"}),
        lambda row: row.update(kind="cheat"),
        lambda row: row.delete(),
    ],
)
def test_a_log_changed_in_the_database_is_caught_at_that_entry(gm, link, player, tamper):
    player.join(link).finish()
    tamper(RollLog.objects.filter(number=4))

    assert "Entry 4 disagrees." in gm.reload().text
    assert "Entry 4 disagrees." in gm.export()["characters"][0]["disagreement"]
    assert "Ask the GM for a fresh start" in player.reload().text

    gm.open_character("Ada")
    gm.press("Set aside")

    assert "Roll five scores" in player.reload().text


def test_the_log_cannot_be_saved_over(link, player):
    player.join(link)

    with pytest.raises(TypeError, match="append-only"):
        RollLog.objects.first().save()


def test_characters_from_one_browser_are_pointed_out(gm, link, player):
    player.join(link, "Ada").join(link, "Bo")
    Visitor().join(link, "Cy")

    assert gm.reload().all(".remark") == [
        "Begun from the same browser as Bo.",
        "Begun from the same browser as Ada.",
    ]


def test_a_link_that_works_only_here_says_what_to_do(gm, settings):
    local = Visitor(HTTP_HOST="localhost:8000")
    local.create()

    assert "abilgen --lan" in local.page.text

    settings.ABILGEN_PUBLIC_URL = "http://192.168.1.20:8000"

    assert local.reload().value("#shared-link").startswith("http://192.168.1.20:8000/join/")
    assert "only on this computer" not in local.page.text


def test_a_character_whose_first_entry_is_lost_can_still_start_afresh(gm, link, player):
    player.join(link)
    RollLog.objects.filter(number=1).delete()
    gm.open_character("Ada")
    gm.press("Set aside")

    assert "Roll five scores" in player.reload().text


def test_a_poll_redraws_the_shared_link_only_when_the_campaign_has_changed(gm, link, player):
    address = poll_address(gm.page)
    player.join(link)

    assert gm.get(address, HTMX).all("#share") == []

    gm.get(f"{gm.screen}settings/")
    new = gm.press("Replace the shared link").value("#shared-link")

    assert gm.get(address, HTMX).value("#share[hx-swap-oob] #shared-link") == new
