"""Making sure of the database before serving, and leaving it in one file afterwards."""

import sqlite3
from contextlib import suppress

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from .environment import damaged

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def make_ready() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise CommandError(_damaged())

    migrations = MigrationLoader(connection)

    if set(migrations.applied_migrations) - set(migrations.disk_migrations):
        raise CommandError("A later release has used this database. Upgrade Abilgen to open it.")

    call_command("migrate", verbosity=0)


def settle() -> None:
    """Move recent play out of SQLite's -wal file, so that a copy of the database has it."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    connection.close()


def explained(error: DatabaseError) -> str:
    if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
        return _damaged()

    reason = str(error).partition("\n")[0]

    return f"Cannot use the database ({reason}). Check DATABASE_URL or --data-dir."


def _damaged() -> str:
    return damaged(connection.settings_dict["NAME"], "SQLite cannot read all of it")
