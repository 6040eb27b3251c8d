"""The house-rules form: for a new campaign, a copy of one, and an edit."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from .. import access, limits
from ..access import Request, gm_only
from ..actions import campaigns
from ..actions.writing import Repeated, Stale
from ..forms.campaign import CampaignNameForm
from ..forms.house_rules import RulesForm
from ..models import Campaign
from ..presses import press_of
from ..rules.house import HouseRules
from ..rules.house.presets import PRESETS
from .computing import work_out

_form_methods = require_http_methods(["GET", "HEAD", "POST"])


@_form_methods
def new(request: Request) -> HttpResponse:
    return _rules_page(request, "gm/new.html", HouseRules(), _create)


@gm_only
@_form_methods
def copy(request: Request, campaign: Campaign) -> HttpResponse:
    return _rules_page(request, "gm/new.html", campaign.rules, _create, campaign)


@gm_only
@_form_methods
def edit(request: Request, campaign: Campaign) -> HttpResponse:
    def save(request: Request, name: str, rules: HouseRules) -> HttpResponse:
        campaigns.edit(campaign, press_of(request), name, rules)
        messages.success(request, "The house rules are saved.")

        return redirect(campaign)

    return _rules_page(request, "gm/edit.html", campaign.rules, save, campaign, campaign.name)


def _create(request: Request, name: str, rules: HouseRules) -> HttpResponse:
    limits.CAMPAIGNS.spend(request)
    campaign = campaigns.create(name, rules, press_of(request))

    # A retry must not undo the replacing of the GM's link.
    if not campaign.keeper:
        access.sign_in(request, campaign)

    return redirect(campaign)


def _rules_page(
    request: Request,
    template: str,
    base: HouseRules,
    save: Callable[[Request, str, HouseRules], HttpResponse],
    campaign: Campaign | None = None,
    name: str = "",
) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    preset = PRESETS.get(sent.get("preset", ""))
    form = RulesForm(preset.rules if preset else base, request.POST)

    previewing = bool(request.htmx) and "preview" in sent
    saving = request.method == "POST" and not form.edit and "preview" not in sent
    naming = CampaignNameForm(
        sent if saving else None, initial={"name": request.POST.get("name", name)}
    )

    report = work_out(request, form)

    if naming.is_valid() and form.rules:
        try:
            return save(request, naming.cleaned_data["name"], form.rules)
        except Repeated:
            return redirect(campaign or "home")
        except Stale as stale:
            naming.add_error(None, f"{stale.news} Save again to put these rules in their place.")

    context = {
        "campaign": campaign,
        "naming": naming,
        "rules_form": form,
        "report": report,
        "presets": PRESETS,
        "saving": saving,
        "previewing": previewing,
    }

    return render(request, "rules/preview.html" if previewing else template, context)
