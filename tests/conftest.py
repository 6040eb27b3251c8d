import gc
import os
import shutil
from random import Random

import pytest
from hypothesis import settings

from characters.hosting import randomness

from .rules.table import Script

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


# Rendering makes many short-lived objects, and collecting them so often slows every test.
gc.set_threshold(50_000)

DATABASE_FIXTURES = {"db", "live_server", "server", "installation"}


def pytest_itemcollected(item):
    if DATABASE_FIXTURES.intersection(item.fixturenames):
        item.add_marker("database")


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(randomness, "source", Random(2013))


@pytest.fixture
def script(monkeypatch):
    """Decide the faces that the app's dice show next."""

    def load_dice(*faces, then=None):
        monkeypatch.setattr(randomness, "source", Script(*faces, then=then))

    return load_dice


@pytest.fixture(scope="session")
def program():
    """Find a program that a test needs. Without it the test skips, except in CI, where it fails."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path

        verdict = pytest.fail if os.environ.get("CI") else pytest.skip

        return verdict(f"This test needs {names[0]}, which is not on PATH.")

    return find
