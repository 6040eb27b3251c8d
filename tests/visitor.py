"""A person with a browser that runs no JavaScript: they follow links and send forms as drawn."""

import json
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from time import monotonic
from urllib.parse import urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup
from django.test import Client

FORM = "application/x-www-form-urlencoded"
HTMX = {"HX-Request": "true"}


@dataclass
class Page:
    path: str
    status: int
    headers: object
    body: bytes

    @cached_property
    def soup(self):
        return BeautifulSoup(self.body.decode(), "html.parser")

    @property
    def text(self):
        return words(self.soup)

    @property
    def json(self):
        return json.loads(self.body)

    def all(self, selector):
        return [words(element) for element in self.soup.select(selector)]

    def value(self, selector):
        return self.soup.select_one(selector)["value"]

    def form(self, label=None, **changes):
        """Where a button sends its form, and with what. With no label, it is the first button."""
        buttons = self.soup.select("form button:not([type=button])")
        found = [button for button in buttons if label is None or words(button).startswith(label)]
        assert found, f"There is no button {label!r} on: {self.text}"

        button, form = found[0], found[0].find_parent("form")
        fields = _fields(form)

        if button.get("name"):
            fields[button["name"]] = button["value"]

        action = urljoin(self.path, button.get("formaction") or form.get("action") or "")
        sent = {name: value for name, value in (fields | changes).items() if value is not None}

        return action.partition("#")[0], sent


def words(element):
    return " ".join(element.get_text().split())


def _fields(form):
    fields = {}

    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            value = (control.select_one("[selected]") or control.option)["value"]
        elif control.name == "textarea":
            value = control.get_text()
        elif control["type"] in ("checkbox", "radio") and not control.has_attr("checked"):
            continue
        else:
            value = control.get("value", "on" if control["type"] == "checkbox" else "")

        fields.setdefault(control["name"], []).append(value)

    return fields


class Visitor:
    """Talks to the app in this process, with CSRF checks on."""

    def __init__(self, **environ):
        self.client = Client(enforce_csrf_checks=True, **environ)
        self.page = None

    def send(self, method, path, body="", headers=None):
        response = self.client.generic(method, path, body, FORM, headers=headers)

        return Page(path, response.status_code, response.headers, response.content)

    def get(self, url, headers=None):
        parts = urlsplit(url)

        return self._arrive(
            self.send("GET", f"{parts.path}?{parts.query}".rstrip("?"), "", headers)
        )

    def post(self, path, fields, headers=None):
        return self._arrive(self.send("POST", path, urlencode(fields, doseq=True), headers))

    def press(self, label=None, **changes):
        return self.post(*self.page.form(label, **changes))

    def follow(self, label):
        link = next(a for a in self.page.soup.select("a") if words(a).startswith(label))

        return self.get(urljoin(self.page.path, link["href"]))

    def reload(self):
        return self.get(self.page.path)

    def _arrive(self, page):
        self.page = page

        return self.get(page.headers["Location"]) if page.status == 302 else page

    # What GMs and players do

    def create(self, name="The Marches", preset="", **rules):
        self.get(f"/new/?preset={preset}")
        self.screen = self.press(name=name, **rules).path
        assert self.screen.startswith("/gm/"), self.page.all(".errorlist")

        return self.page.value("#shared-link")

    def export(self):
        return self.send("GET", f"{self.screen}export.json").json

    def open_character(self, name):
        self.get(self.screen)

        return self.follow(name)

    def join(self, link, name="Ada", **fields):
        self.get(link)
        self.press(name=name, **fields)

        return self

    def type(self, *results):
        return self.press(**{f"result_{place}": result for place, result in enumerate(results)})

    def finish(self):
        """Press the first button until there is a sheet, and count the presses."""
        for presses in range(20):
            if self.page.soup.select_one(".sheet .scores"):
                return presses

            self.press()

        raise AssertionError(f"The character was never finished: {self.page.text}")

    @property
    def scores(self):
        return tuple(map(int, self.page.all(".sheet .figures b")))


class RemoteVisitor(Visitor):
    """Talks to a server on this machine, over one connection that it keeps open."""

    def __init__(self, port, connection=None, headers=None):
        self.connection = connection or HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = headers or {}
        self.cookies = SimpleCookie()
        self.page = None
        self.last_used = monotonic()

    def send(self, method, path, body="", headers=None):
        # The server hangs up on a connection that stands idle for 30 seconds.
        if monotonic() - self.last_used > 20:
            self.connection.close()

        self.last_used = monotonic()
        jar = "; ".join(f"{name}={c.coded_value}" for name, c in self.cookies.items() if c.value)
        sent = {"Content-Type": FORM, "Cookie": jar, **self.headers, **(headers or {})}

        self.connection.request(method, path, body.encode() or None, sent)
        response = self.connection.getresponse()

        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)

        return Page(path, response.status, response.headers, response.read())
