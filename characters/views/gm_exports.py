"""Taking a campaign away: JSON, CSV, text to paste, and sheets to print."""

from collections.abc import Iterable

from django.http import HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from ..access import Request, gm_only
from ..exports import spreadsheets
from ..exports.document import campaign_document
from ..models import Campaign
from .following import sheets_page


@gm_only
@require_safe
def export_json(request: Request, campaign: Campaign) -> HttpResponse:
    return JsonResponse(campaign_document(campaign), json_dumps_params={"ensure_ascii": False})


@gm_only
@require_safe
def party_csv(request: Request, campaign: Campaign) -> HttpResponse:
    return _download(campaign, "party", spreadsheets.party_rows(campaign))


@gm_only
@require_safe
def log_csv(request: Request, campaign: Campaign) -> HttpResponse:
    return _download(campaign, "log", spreadsheets.log_rows(campaign))


@gm_only
@require_safe
def sheets(request: Request, campaign: Campaign) -> HttpResponse:
    return sheets_page(request, campaign, "gm/sheets.html", {"campaign": campaign})


def _download(campaign: Campaign, what: str, rows: Iterable[spreadsheets.Row]) -> HttpResponse:
    filename = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{what}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}

    return HttpResponse(spreadsheets.as_csv(rows), "text/csv; charset=utf-8", headers=headers)
