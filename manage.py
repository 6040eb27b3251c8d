#!/usr/bin/env python
"""Django's command line, with Abilgen's settings."""

import os

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "abilgen_site.settings")
    execute_from_command_line()
