"""The error pages. They use nothing from the request, which may itself be the trouble."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from ..limits import OverLimit


def _page(status: HTTPStatus, **context: object) -> HttpResponse:
    return HttpResponse(render_to_string(f"errors/{status.value}.html", context), status=status)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.endswith(".json")


def json_errors(errors: object, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> JsonResponse:
    return JsonResponse({"errors": errors}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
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


class OverLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OverLimit):
            return None

        status, minutes = HTTPStatus.TOO_MANY_REQUESTS, error.retry_after // 60 + 1
        response = (
            json_errors({"request": [str(error)]}, status)
            if _wants_json(request)
            else _page(status, reason=str(error), minutes=minutes)
        )
        response["Retry-After"] = error.retry_after

        return response
