from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection


class Command(BaseCommand):
    help = "Take a consistent copy of the SQLite database, even while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"].expanduser()
        source = Path(connection.settings_dict["NAME"])

        if connection.vendor != "sqlite":
            raise CommandError("This copies SQLite only. Back up PostgreSQL with pg_dump.")
        if not source.exists():
            raise CommandError(f"There is no database at {source}. Check --data-dir.")

        try:
            # The copy holds every link, so only its owner may read it.
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {file} ({error.strerror}).") from None

        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file)])
        except DatabaseError:
            file.unlink()
            raise

        self.stdout.write(f"Saved a copy of the database as {file}.")
