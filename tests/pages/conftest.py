import pytest

from characters.discord import client

from ..stand_ins.discord import WEBHOOK, Discord
from ..visitor import Visitor
from .posting import connect


@pytest.fixture
def gm(db):
    return Visitor()


@pytest.fixture
def player(db):
    return Visitor()


@pytest.fixture
def link(gm):
    """The shared link of a campaign on the default rules."""
    return gm.create()


@pytest.fixture
def discord(gm, link, monkeypatch):
    with Discord() as stand_in:
        monkeypatch.setattr(client, "origin", stand_in.origin)
        connect(gm, WEBHOOK)

        yield stand_in
