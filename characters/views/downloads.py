"""Files to save."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ..exports import spreadsheets


def csv_download(name: str, what: str, rows: Iterable[spreadsheets.Row]) -> HttpResponse:
    filename = f"{slugify(name, allow_unicode=True) or 'campaign'}-{what}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}

    return HttpResponse(spreadsheets.as_csv(rows), "text/csv; charset=utf-8", headers=headers)
