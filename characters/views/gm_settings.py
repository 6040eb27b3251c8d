"""The campaign's settings: who can join, the seats, the links, and deleting it."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from .. import access
from ..access import Request, gm_only
from ..actions import campaigns
from ..actions.writing import Stale
from ..forms.campaign import AccessForm, DeleteForm, SeatsForm
from ..forms.position import position_of
from ..models import Campaign
from ..rules.errors import RuleError
from .feedback import reporting


@gm_only
@require_safe
def settings_page(request: Request, campaign: Campaign) -> HttpResponse:
    return _show(request, campaign)


@gm_only
@require_POST
def set_access(request: Request, campaign: Campaign) -> HttpResponse:
    form = AccessForm(request.POST)

    if not form.is_valid():
        return _show(request, campaign, access_form=form)

    with reporting(request, "The settings are saved."):
        campaigns.set_access(campaign, position_of(request), **form.cleaned_data)

    return redirect("gm-settings", campaign.slug)


@gm_only
@require_POST
def set_seats(request: Request, campaign: Campaign) -> HttpResponse:
    form = SeatsForm(request.POST)

    if form.is_valid():
        try:
            campaigns.set_seats(campaign, position_of(request), form.cleaned_data["names"])
        except Stale:
            form.add_error("names", "The campaign has changed since you opened this. Save again.")
        except RuleError as error:
            form.refuse(error)
        else:
            messages.success(request, "The seats are saved.")
            return redirect("gm-settings", campaign.slug)

    return _show(request, campaign, seats_form=form)


@gm_only
@require_POST
def free_seat(request: Request, campaign: Campaign, pk: int) -> HttpResponse:
    seat = get_object_or_404(campaign.seats, pk=pk)

    with reporting(request, f"{seat.name}'s seat is free. Their character stays in the party."):
        campaigns.free_seat(campaign, position_of(request), seat)

    return redirect("gm-settings", campaign.slug)


@gm_only
@require_POST
def replace_shared_link(request: Request, campaign: Campaign) -> HttpResponse:
    with reporting(request, "The old shared link no longer works. Here is the new one."):
        campaigns.replace_shared_link(campaign, position_of(request))

    return redirect(campaign)


@gm_only
@require_POST
def replace_gm_link(request: Request, campaign: Campaign) -> HttpResponse:
    with reporting(request, "Other browsers are signed out. Save your new GM's link."):
        keeper = access.browser(request)
        access.sign_in(request, campaigns.replace_gm_link(campaign, position_of(request), keeper))

    return redirect(campaign)


@gm_only
@require_POST
def delete(request: Request, campaign: Campaign) -> HttpResponse:
    form = DeleteForm(campaign, request.POST)

    if not form.is_valid():
        return _show(request, campaign, delete_form=form)

    campaigns.delete(campaign)
    messages.success(request, f"{campaign.name} is deleted.")

    return redirect("home")


def _show(request: Request, campaign: Campaign, **with_errors: Form) -> HttpResponse:
    seats = list(campaign.seats.select_related("character"))
    current = {name: getattr(campaign, name) for name in AccessForm.base_fields}

    context = {
        "campaign": campaign,
        "seats": seats,
        "access_form": AccessForm(initial=current),
        "seats_form": SeatsForm(initial={"names": "\n".join(seat.name for seat in seats)}),
        "delete_form": DeleteForm(campaign),
    }

    return render(request, "gm/settings.html", context | with_errors)
