import logging
from ipaddress import ip_network

import pytest
from django.db import OperationalError

from abilgen_site.logs import DiscreetFormatter
from characters.models import Usage
from characters.views import errors

from ..visitor import Visitor


def test_pages_carry_a_strict_policy(player):
    headers = player.get("/").headers

    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"


def test_campaign_pages_stay_out_of_search_engines_and_caches(gm, link, player):
    for page in (gm.page, player.get(link), player.join(link).page):
        assert page.headers["X-Robots-Tag"] == "noindex, nofollow"
        assert page.headers["Cache-Control"] == "no-store"

    assert "Disallow: /play/" in player.get("/robots.txt").text


@pytest.mark.parametrize("path", ["/play/{}/x", "/join/{}", "/gm/key/{}/", "/{}/", "/?next={}"])
def test_a_secret_never_reaches_the_log(path):
    secret = "0123456789abcdef" * 2
    record = logging.makeLogRecord({"msg": "Not Found: %s", "args": (path.format(secret),)})

    assert secret[:16] not in DiscreetFormatter().format(record)


def test_an_unknown_host_is_refused_with_one_line_in_the_log(db, caplog):
    assert Visitor(HTTP_HOST="evil.example").get("/").status == 400
    assert "host 'evil.example'. If it is yours, set ABILGEN_PUBLIC_URL" in caplog.text


@pytest.mark.parametrize(
    ("host", "is_https"),
    [("dice.example.org", True), ("localhost:8000", False), ("192.168.1.20:8000", False)],
)
def test_only_the_public_address_gets_secure_cookies_and_hsts(db, settings, host, is_https):
    settings.ABILGEN_PUBLIC_URL, settings.ALLOWED_HOSTS = "https://dice.example.org", ["*"]
    settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = True
    settings.SECURE_HSTS_SECONDS = 60

    gm = Visitor(HTTP_HOST=host)
    gm.create_by_form()

    assert [bool(cookie["secure"]) for cookie in gm.client.cookies.values()] == [is_https] * 2
    assert gm.page.headers.get("Strict-Transport-Security") == ("max-age=60" if is_https else None)


def test_a_forwarded_scheme_counts_only_from_a_configured_proxy(db, settings):
    def shared_link():
        visitor = Visitor(HTTP_X_FORWARDED_PROTO="https", HTTP_ORIGIN="https://testserver")
        settings.CSRF_TRUSTED_ORIGINS = ["https://testserver"]

        return visitor.create()

    assert shared_link().startswith("http://")

    settings.ABILGEN_TRUSTED_PROXIES = [ip_network("127.0.0.1")]

    assert shared_link().startswith("https://")


def test_health_follows_the_database(player, monkeypatch):
    assert player.get("/healthz").status == 200

    def down(*args, **kwargs):
        raise OperationalError

    monkeypatch.setattr(Usage.objects, "bulk_create", down)

    assert player.get("/healthz").status == 503


def test_the_500_page_needs_no_database(rf):
    assert b"Every roll that you have seen is saved" in errors.server_error(rf.get("/")).content
