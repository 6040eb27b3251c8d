import pytest


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, program):
    chromium = program("chromium", "chromium-browser", "google-chrome")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

    return {**browser_type_launch_args, "executable_path": chromium, "args": offline}


@pytest.fixture
def open_page(live_server, new_context):
    """A page in a browser of its own. A script error or a CSP breach on it fails the test."""
    faults = []

    def open_one(width=390, **options):
        context = new_context(
            base_url=live_server.url,
            viewport={"width": width, "height": 844},
            reduced_motion="reduce",
            **options,
        )
        context.set_default_timeout(10_000)

        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))

        return page

    yield open_one

    assert faults == []
