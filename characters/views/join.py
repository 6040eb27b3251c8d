"""The shared link."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from .. import access, limits
from ..access import Request
from ..actions import playing
from ..forms.campaign import JoinForm
from ..models import Campaign
from ..rules.errors import RuleError


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, code: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, join_code=code)
    browser = access.browser(request)
    own = list(access.own_characters(request).filter(campaign=campaign))
    form = JoinForm(campaign, request.POST if request.method == "POST" else None)

    if form.is_valid():
        # Going Back and sending the same name again carries on, and is no second try.
        if same := next((c for c in own if form.describes(c)), None):
            return redirect(same)

        limits.CHARACTERS.spend(request)

        try:
            character = playing.join(campaign, browser, **form.details)
        except RuleError as error:
            form.refuse(error)
        else:
            access.remember(request, character)
            return redirect(character)

    context = {
        "campaign": campaign,
        "form": form,
        "own": own,
        "refusal": playing.why_no_more(campaign, browser),
    }

    return render(request, "join.html", context)
