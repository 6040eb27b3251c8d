"""Files to save. A large one is sent while it is being made."""

from collections.abc import Iterable

from django.db.models import Sum
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from .. import heavy
from ..exports import spreadsheets
from ..models import Campaign

# Up to so many entries it is made whole first, so that a failure cannot leave half a file.
_MADE_WHOLE = 5000


def download(campaign: Campaign, pieces: Iterable[str], content_type: str) -> HttpResponseBase:
    entries = campaign.characters.aggregate(entries=Sum("log_length", default=0))["entries"]
    kind = StreamingHttpResponse if entries > _MADE_WHOLE else HttpResponse

    return kind(heavy.in_turns(pieces), content_type)


def csv_download(
    campaign: Campaign, what: str, rows: Iterable[spreadsheets.Row]
) -> HttpResponseBase:
    response = download(campaign, spreadsheets.as_csv(rows), "text/csv; charset=utf-8")
    filename = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{what}.csv"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""

    return response
