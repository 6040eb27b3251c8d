from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from ...models import Campaign


class Command(BaseCommand):
    help = "List each campaign with its GM's link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        database = connection.settings_dict["NAME"]

        # Asking SQLite would make an empty database in a mistyped folder.
        if connection.vendor == "sqlite" and not Path(database).exists():
            self.stdout.write(f"There are no campaigns, and no database at {database}.")
            return

        origin = settings.ABILGEN_PUBLIC_URL or f"http://127.0.0.1:{options['port']}"
        campaigns = Campaign.objects.filter(hidden_since=None).order_by("pk")

        for campaign in campaigns:
            self.stdout.write(f"{campaign.name} (begun {campaign.created_at:%Y-%m-%d})")
            self.stdout.write(f"  {origin}{campaign.gm_path}")

        if not campaigns:
            self.stdout.write("There are no campaigns yet.")
