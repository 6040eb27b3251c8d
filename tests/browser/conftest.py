import pytest

# Debian's Firefox is driven through WebDriver BiDi, which cannot emulate any of these.
NO_EMULATION = dict.fromkeys(
    ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, program, browser_name):
    if browser_name == "firefox":
        firefox = program("firefox-esr", "firefox")
        return {**browser_type_launch_args, "executable_path": firefox, "channel": "moz-firefox"}

    chromium = program("chromium", "chromium-browser", "google-chrome")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

    return {**browser_type_launch_args, "executable_path": chromium, "args": offline}


@pytest.fixture
def open_page(live_server, new_context, browser_name):
    """A page in a browser of its own. A script error or a CSP breach on it fails the test."""
    faults = []
    media = NO_EMULATION if browser_name == "firefox" else {"reduced_motion": "reduce"}

    def open_one(width=390, height=844, **options):
        viewport = {"width": width, "height": height}
        context = new_context(base_url=live_server.url, viewport=viewport, **media | options)
        context.set_default_timeout(10_000)

        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

        return page

    yield open_one

    assert faults == []
