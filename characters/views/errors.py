"""The error pages. They use nothing from the request, which may itself be the trouble."""

import errno
import logging
from http import HTTPStatus

from django.core.exceptions import DisallowedHost
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ..access import FromOutside
from ..hosting import health
from ..hosting.limits import OverLimit

_log = logging.getLogger(__name__)


def _page(status: HTTPStatus, **context: object) -> HttpResponse:
    return HttpResponse(render_to_string(f"errors/{status.value}.html", context), status=status)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.endswith(".json")


def json_errors(errors: object, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> JsonResponse:
    return JsonResponse({"errors": errors}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        _log.warning(
            "Refused the unknown host %.100a. If it is yours, set ABILGEN_PUBLIC_URL.",
            request.META.get("HTTP_HOST", ""),
        )

    if _wants_json(request):
        return json_errors({"request": ["The request is too large, or its host is unknown."]})

    return _page(HTTPStatus.BAD_REQUEST)


def forbidden(
    request: HttpRequest, exception: Exception | None = None, reason: str = ""
) -> HttpResponse:
    return _page(HTTPStatus.FORBIDDEN)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(HTTPStatus.NOT_FOUND)


def server_error(request: HttpRequest) -> HttpResponse:
    return _page(HTTPStatus.INTERNAL_SERVER_ERROR)


class TroubleMiddleware(MiddlewareMixin):
    """For what is nobody's mistake: a limit that is reached, or a database that cannot be used."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, FromOutside):
            return _page(HTTPStatus.FORBIDDEN, from_outside=True)

        if isinstance(error, OverLimit):
            status, reason, seconds = HTTPStatus.TOO_MANY_REQUESTS, str(error), error.retry_after
        elif isinstance(error, OperationalError) or getattr(error, "errno", None) == errno.ENOSPC:
            status, reason, seconds = HTTPStatus.SERVICE_UNAVAILABLE, health.reason_for(error), 30
            _log.error("Cannot read or write: %s", error)
        else:
            return None

        response = (
            json_errors({"request": [reason]}, status)
            if _wants_json(request)
            else _page(status, reason=reason, minutes=seconds // 60 + 1)
        )
        response["Retry-After"] = seconds

        # htmx shows no error page, so the script takes the reason from here.
        response["Abilgen-Trouble"] = reason

        return response
