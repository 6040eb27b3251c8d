from typing import Any

from django.core.management import BaseCommand

from ...actions import removing


class Command(BaseCommand):
    help = "Finish removing any campaign whose deletion or import was cut short."

    def handle(self, *args: Any, **options: Any) -> None:
        removing.sweep()
