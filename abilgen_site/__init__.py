"""The site around the app. Only `settings` and `wsgi` are public; the other modules may change."""
