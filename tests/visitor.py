"""A person whose requests go to the app in this process, with CSRF checks on."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import QueryDict
from django.test.client import Client, ClientHandler
from django.utils.crypto import get_random_string

from characters.actions import campaigns
from characters.forms.house.form import RulesForm
from characters.rules.house.presets import PRESETS

from .person import FORM, Page, Person

# One for everyone, since loading the middleware lists every static file.
_APP = ClientHandler(enforce_csrf_checks=True)


def new_campaign(name="The Marches", preset="balanced-30", **fields):
    """A campaign on a preset, changed by any of the house-rules form's fields."""
    form = RulesForm(PRESETS[preset], QueryDict(urlencode(fields, doseq=True)))
    form.check()
    assert form.rules, form.problems

    return campaigns.create(name, form.rules)


class Visitor(Person):
    def __init__(self, **environ):
        self.client = Client(**environ)
        self.client.handler = _APP

    def send(self, method, path, body="", headers=None):
        kind = (headers or {}).get("Content-Type", FORM)
        response = self.client.generic(method, path, body, kind, headers=headers)

        return Page(path, response.status_code, response.headers, response.getvalue())

    def create(self, name="The Marches", preset="balanced-30", **fields):
        """Run a new campaign, made without drawing the form. Gives back its shared link."""
        self.screen = self.get(new_campaign(name, preset, **fields).gm_path).path

        return self.page.value("#shared-link")

    @property
    def token(self):
        """What passes the CSRF check, for a form that was never drawn."""
        if settings.CSRF_COOKIE_NAME not in self.client.cookies:
            self.client.cookies[settings.CSRF_COOKIE_NAME] = get_random_string(32)

        return {"csrfmiddlewaretoken": self.client.cookies[settings.CSRF_COOKIE_NAME].value}
