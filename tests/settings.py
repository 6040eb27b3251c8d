"""The product's settings, pointed at a data folder that is thrown away afterwards."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="abilgen-tests-")

for _name in [name for name in os.environ if name.startswith("ABILGEN_")]:
    del os.environ[_name]

os.environ["ABILGEN_DATA_DIR"] = _folder.name

# Playwright leaves an event loop running in the tests' thread, which Django would object to.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from abilgen_site.settings import *  # noqa: E402, F403
from abilgen_site.settings import DATABASES  # noqa: E402

# The test server has a thread for each request, whose connection must end with it.
DATABASES["default"]["CONN_MAX_AGE"] = 0

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in the product. In memory, threads would share one connection.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}
    # Nothing in it need outlast a power cut, so no write waits for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
