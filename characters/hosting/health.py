"""Whether the database can take a roll, and if not, why."""

import shutil
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone

from ..models import Usage

DISK_IS_FULL = "The server's disk is full."

# SQLite can go on for a moment in the room that its log has already taken.
_LEAST_FREE_BYTES = 64 * 1024

# As SQLite and PostgreSQL put it.
_SIGNS = {
    "disk is full": DISK_IS_FULL,
    "No space left": DISK_IS_FULL,
    "disk I/O error": "The server cannot write to its disk, which may be full.",
    "database is locked": "The server's database is busy.",
}


def reason_for(error: Exception) -> str:
    reasons = (reason for sign, reason in _SIGNS.items() if sign in str(error))

    return next(reasons, "The server's database does not answer.")


def fault() -> str | None:
    try:
        probe = Usage(key="health", expires=timezone.now())
        Usage.objects.bulk_create(
            [probe], update_conflicts=True, update_fields=["expires"], unique_fields=["key"]
        )
    except DatabaseError as error:
        return reason_for(error)

    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent

        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            return DISK_IS_FULL

    return None
