"""The `abilgen` command with one more route: the bare view that a roll step is measured against."""

import secrets

from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from abilgen_site import command, serving


def serve_with_bare_view(*arguments, serve=serving.serve, **options):
    from abilgen_site.urls import urlpatterns
    from characters.models import Usage

    def bare(request):
        Usage.objects.create(key=secrets.token_hex(8), expires=timezone.now())
        return HttpResponse("ok")

    urlpatterns.insert(0, path("bare/", bare))
    serve(*arguments, **options)


if __name__ == "__main__":
    serving.serve = serve_with_bare_view
    command.main()
