from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection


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
        except DatabaseError as error:
            file.unlink()

            # Damage to the source is another class of error. This one is about writing the copy.
            if isinstance(error, OperationalError):
                raise CommandError(
                    f"Cannot write {file} ({error}). Make room there, or choose another place."
                ) from None

            raise

        self.stdout.write(f"Saved a copy of the database as {file}.")
