import pytest
from playwright.sync_api import expect

from ..visitor import Visitor, new_campaign

OUT_OF_PLACE = """() => [...document.querySelectorAll(".lane")].flatMap((lane) => {
  const box = lane.getBoundingClientRect();
  const sticksOut = (part) => {
    const { top, bottom, right } = part.getBoundingClientRect();
    return top < box.top || bottom > Math.min(box.bottom, innerHeight) || right > box.right;
  };
  return [...lane.querySelectorAll(".die, .result")].filter(sticksOut).map((e) => e.outerHTML);
})"""
MOVING = """() => [
  ...new Set(document.getAnimations().map(({ effect }) => effect.target.closest(".place")))
].map((place) => [...place.parentElement.children].indexOf(place))"""


@pytest.mark.parametrize("players", [3, 8])
def test_the_lanes_fit_a_tv_with_no_scrolling(open_page, settings, players):
    settings.ABILGEN_PUBLIC_URL = "http://dice.example.org"
    campaign, tv = new_campaign(), open_page()

    for number in range(players):
        Visitor().join(campaign.join_path, f"Wolfeschlegelsteinhausen {number}").press()

    tv.goto(campaign.gm_path)
    tv.get_by_role("link", name="Big screen").click()

    for width, height in ((1280, 720), (1920, 1080)):
        tv.set_viewport_size({"width": width, "height": height})
        expect(tv.locator(".lane")).to_have_count(players)
        expect(tv.locator(".qr")).to_be_in_viewport(ratio=1)

        assert tv.evaluate("document.documentElement.scrollHeight") == height
        assert tv.evaluate(OUT_OF_PLACE) == []


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", [1]), ("reduce", [])])
def test_only_new_dice_move(open_page, motion, moving):
    campaign, tv = new_campaign(), open_page(1280, 720, reduced_motion=motion)
    player = Visitor().join(campaign.join_path)
    player.press("Roll one")
    tv.goto(campaign.gm_path)
    tv.goto(f"{tv.url}watch/")
    tv.wait_for_function("() => window.htmx")
    tv.evaluate(f"addEventListener('htmx:afterSettle', () => window.moved = ({MOVING})())")

    assert tv.evaluate(MOVING) == []

    player.press("Roll one")
    tv.wait_for_function("() => window.moved")

    assert tv.evaluate("moved") == moving
