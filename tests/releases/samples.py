"""A database, and its export, from each stored format."""

import json
from pathlib import Path

import pytest

SAMPLES = sorted(Path(__file__).parent.glob("*.sqlite3"))


each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)


def export_of(sample):
    return json.loads(sample.with_suffix(".json").read_text())
