"""Taking a campaign away: JSON, CSV, text to paste, and sheets to print."""

from django.http import HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from ..access import Request, gm_only
from ..exports import spreadsheets
from ..exports.document import campaign_document
from ..models import Campaign
from .downloads import csv_download, download
from .following import sheets_page


@gm_only
@require_safe
def export_json(request: Request, campaign: Campaign) -> HttpResponseBase:
    return download(campaign, "export.json", campaign_document(campaign), "application/json")


@gm_only
@require_safe
def party_csv(request: Request, campaign: Campaign) -> HttpResponseBase:
    return csv_download(campaign, "party.csv", spreadsheets.party_rows(campaign))


@gm_only
@require_safe
def log_csv(request: Request, campaign: Campaign) -> HttpResponseBase:
    return csv_download(campaign, "log.csv", spreadsheets.log_rows(campaign))


@gm_only
@require_safe
def sheets(request: Request, campaign: Campaign) -> HttpResponse:
    context = {"campaign": campaign, "with_dice": request.GET.get("dice") == "yes"}

    return sheets_page(request, campaign, "gm/sheets.html", context)
