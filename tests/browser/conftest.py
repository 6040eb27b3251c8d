from pathlib import Path

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.servers.basehttp import WSGIRequestHandler

# Debian's Firefox is driven through WebDriver BiDi, which cannot emulate any of these.
NO_EMULATION = dict.fromkeys(
    ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
)

# Chromium obeys only the last list that it is given, so this one stands in for Playwright's too.
UNWANTED_FEATURES = (
    # These reach for the network.
    *("DialMediaRouteProvider", "HttpsUpgrades", "MediaRouter", "OptimizationHints", "Translate"),
    # These upset Playwright's view of a page.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "BoundaryEventDispatchTracksNodeRemoval"),
    *("DestroyProfileOnBrowserClose", "PaintHolding", "ThirdPartyStoragePartitioning"),
    # These build hidden pages and spare processes, which more than double the cost of a window.
    *("InitialWebUI", "PreloadTopChromeWebUI", "RenderDocument", "SpareRendererForSitePerProcess"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup", "WebUIReloadButton"),
)
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
]


@pytest.fixture(scope="session", autouse=True)
def _serve_as_the_product_does():
    """Django's test server holds back small replies, and has every page ask for its files anew."""
    serve = StaticFilesHandler.serve

    def serve_for_keeping(handler, request):
        response = serve(handler, request)
        response["Cache-Control"] = "max-age=3600"

        return response

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFilesHandler, "serve", serve_for_keeping)
        patch.setattr(WSGIRequestHandler, "disable_nagle_algorithm", True)
        yield


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, program, browser_name):
    if browser_name == "firefox":
        firefox = program("firefox-esr", "firefox")
        return {**browser_type_launch_args, "executable_path": firefox, "channel": "moz-firefox"}

    chromium = program("chromium", "chromium-browser", "google-chrome")

    return {**browser_type_launch_args, "executable_path": chromium, "args": CHROMIUM_FLAGS}


@pytest.fixture
def open_page(live_server, new_context, browser_name, request, output_path):
    """A page in a browser of its own. A script error or a CSP breach on it fails the test."""
    faults, pages = [], []
    failures_before = request.session.testsfailed
    media = NO_EMULATION if browser_name == "firefox" else {"reduced_motion": "reduce"}

    def open_one(width=390, height=844, **options):
        viewport = {"width": width, "height": height}
        context = new_context(base_url=live_server.url, viewport=viewport, **media | options)
        context.set_default_timeout(10_000)

        page = context.new_page()
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

        return page

    yield open_one

    # Playwright's own option for this takes a picture after every test, and discards most.
    if request.session.testsfailed > failures_before:
        for number, page in enumerate(pages, 1):
            if not page.is_closed():
                page.screenshot(path=Path(output_path, f"page-{number}.png"))

    assert faults == []
