"""The entry point for any WSGI server: `abilgen_site.wsgi:application`."""

import gc
import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "abilgen_site.settings")

application = get_wsgi_application()

# All that is loaded by now stays for good. Looking through it for garbage would stall a roll.
get_resolver().check()
gc.freeze()
gc.set_threshold(20_000)

import_module("characters.discord.courier").start()
