from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection
from django.db.models import QuerySet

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
        campaigns = _campaigns()

        for campaign in campaigns:
            self.stdout.write(f"{campaign.name} (begun {campaign.created_at:%Y-%m-%d})")
            self.stdout.write(f"  {origin}{campaign.gm_path}")

        if not campaigns:
            self.stdout.write("There are no campaigns yet.")


def _campaigns() -> QuerySet[Campaign]:
    """Asks for few columns, since an earlier release's database is migrated only when served."""
    campaigns = Campaign.objects.only("name", "created_at", "gm_secret").order_by("pk")

    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, Campaign._meta.db_table)

    # The first release hid no campaigns.
    can_hide = any(column.name == "hidden_since" for column in columns)

    return campaigns.filter(hidden_since=None) if can_hide else campaigns
