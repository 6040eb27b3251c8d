import gc
import os
import shutil
from random import Random

import pytest
from hypothesis import settings

from characters.actions import writing

from .rules.table import Script

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # What is loaded by now stays, so the collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(writing, "_rng", Random(2013))


@pytest.fixture
def script(monkeypatch):
    """Decide the faces that the app's dice show next."""

    def load_dice(*faces, then=None):
        monkeypatch.setattr(writing, "_rng", Script(*faces, then=then))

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
