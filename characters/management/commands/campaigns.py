from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from ...models import Campaign


class Command(BaseCommand):
    help = "List each campaign with its GM's link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        origin = settings.ABILGEN_PUBLIC_URL or f"http://127.0.0.1:{options['port']}"
        campaigns = Campaign.objects.order_by("pk")

        for campaign in campaigns:
            self.stdout.write(f"{campaign.name} (begun {campaign.created_at:%Y-%m-%d})")
            self.stdout.write(f"  {origin}{campaign.gm_path}")

        if not campaigns:
            self.stdout.write("There are no campaigns yet.")
