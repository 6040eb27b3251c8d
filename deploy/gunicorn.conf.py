"""gunicorn behind nginx. See docs/hosting.md."""

import os

from abilgen_site import database

wsgi_app = "abilgen_site.wsgi:application"
bind = "127.0.0.1:8000"

# Each thread holds one database connection, and PostgreSQL allows 100 unless told otherwise.
workers = min(os.cpu_count() or 1, 8)
threads = 8

# Pages poll every few seconds, and by default a connection is closed after two idle ones.
keepalive = 30

# Abilgen decides for itself which proxies to believe, from ABILGEN_TRUSTED_PROXIES.
forwarded_allow_ips = ""

# An address at /odds/ can hold two whole sets of rules, so only nginx bounds it.
limit_request_line = 0

# htmx repeats the address in a header. Here 0 would mean 8,190 bytes, so this is nginx's limit.
limit_request_field_size = 64 * 1024

# No access log: addresses hold the links' secrets.
accesslog = None


def worker_exit(server: object, worker: object) -> None:
    database.settle()
