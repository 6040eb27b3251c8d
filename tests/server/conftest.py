import pytest

from ..processes import Server, own_settings


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with own_settings(tmp_path_factory.mktemp("data")) as variables, Server(variables) as server:
        yield server


@pytest.fixture
def on_sqlite(tmp_path):
    return {"ABILGEN_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}


@pytest.fixture
def installation(tmp_path):
    """The variables for a server that the test starts itself."""
    with own_settings(tmp_path / "data") as variables:
        yield variables
