"""The entry point for any WSGI server: `abilgen_site.wsgi:application`."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "abilgen_site.settings")

application = get_wsgi_application()
