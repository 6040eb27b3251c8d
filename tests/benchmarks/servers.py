"""The servers that are measured, each with a new database, and campaigns to put in them."""

import json
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from ..processes import ABILGEN, CHECKOUT, Server, environment, own_settings, run

WITH_BARE_VIEW = (sys.executable, "-m", "tests.benchmarks.bare_view")


@contextmanager
def _installation():
    with tempfile.TemporaryDirectory() as folder, own_settings(folder) as variables:
        yield variables


@contextmanager
def abilgen(command=ABILGEN):
    with _installation() as variables, Server(variables, command) as server:
        yield server


@contextmanager
def gunicorn():
    """The manual's settings, but for the port. Gives that, and the installation's variables."""
    with _installation() as variables, socket.create_server(("127.0.0.1", 0)) as listener:
        run("prepare", variables=variables).check_returncode()
        command = [sys.executable, "-m", "gunicorn", "-c", CHECKOUT / "deploy/gunicorn.conf.py"]
        process = subprocess.Popen(
            [*command, "--bind", f"fd://{listener.fileno()}", "--log-level", "warning"],
            env=environment(variables | {"HOME": variables["ABILGEN_DATA_DIR"]}),
            pass_fds=[listener.fileno()],
        )

        try:
            yield listener.getsockname()[1], variables
        finally:
            process.terminate()
            process.wait()


def fill(variables, campaigns, **party):
    """Store campaigns with so many characters of each kind in fill.py. Gives back their links."""
    result = run(
        *("-m", "tests.benchmarks.fill", campaigns, json.dumps(party)),
        variables=variables | {"DJANGO_SETTINGS_MODULE": "abilgen_site.settings"},
        command=[sys.executable],
    )
    assert not result.returncode, result.stderr

    return json.loads(result.stdout)
