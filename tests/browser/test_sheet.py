"""The sheet puts the scores first, at any size of text and on paper."""

from playwright.sync_api import expect

from ..visitor import new_campaign
from .steps import join, press, unfold

IS_ONE_LINE_WITHIN_ITS_TILE = """(name) => {
  const range = document.createRange();
  range.selectNodeContents(name);
  const lines = range.getClientRects();
  return lines.length === 1 && lines[0].width <= name.parentElement.clientWidth;
}"""


def test_the_working_is_printed_only_if_it_has_been_unfolded(open_page):
    page = open_page()
    join(page, new_campaign(method="point-buy").join_path, "Ada")
    press(page, "Confirm")
    press(page, "Go without")

    expect(page.locator(".sum")).to_be_hidden()

    page.emulate_media(media="print")

    expect(page.locator(".sum")).to_be_hidden()

    page.emulate_media(media="screen")
    unfold(page, "How these scores were made")
    page.emulate_media(media="print")

    expect(page.locator(".sum")).to_be_visible()


def test_constitution_stays_within_its_tile_with_large_text(open_page):
    page = open_page()
    join(page, new_campaign(method="array").join_path, "Ada")
    name = page.locator(".ability", has_text="Constitution")

    for size in range(100, 201, 10):
        page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")

        assert name.evaluate(IS_ONE_LINE_WITHIN_ITS_TILE), size
