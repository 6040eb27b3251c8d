"""The sheet puts the scores first, at any size of text and on paper."""

from playwright.sync_api import expect

from ..visitor import new_campaign
from .steps import join, press

IS_ONE_LINE_WITHIN_ITS_TILE = """(name) => {
  const range = document.createRange();
  range.selectNodeContents(name);
  const lines = range.getClientRects();
  return lines.length === 1 && lines[0].width <= name.parentElement.clientWidth;
}"""


def test_the_working_is_folded_on_screen_and_open_on_paper(open_page):
    page = open_page()
    join(page, new_campaign(method="point-buy").join_path, "Ada")
    press(page, "Confirm")
    press(page, "Go without")

    expect(page.locator(".sum")).to_be_hidden()

    page.emulate_media(media="print")

    assert page.locator(".sum").evaluate("sum => sum.checkVisibility()")


def test_constitution_stays_within_its_tile_with_large_text(open_page):
    page = open_page()
    join(page, new_campaign(method="array").join_path, "Ada")
    name = page.locator(".ability", has_text="Constitution")

    for size in range(100, 201, 10):
        page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")

        assert name.evaluate(IS_ONE_LINE_WITHIN_ITS_TILE), size
