import pytest

from ..visitor import Visitor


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
