"""The odds of two sets of house rules side by side, and of one as JSON."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from ..access import Request
from ..forms.house.form import RulesForm
from ..forms.tools.odds import OddsLookup
from ..hosting.long_work import long_work
from ..rules.house import HouseRules
from ..rules.house.house_rules import DEFAULT_RULES
from .computing import answer_as_json, work_out

# Until it is changed, the second set of rules is what most tables do today.
_RIVAL = HouseRules(methods=("classic",))

# Django will not redirect to an address much longer. Such rules are shown, but not shared.
_LONGEST_ADDRESS = 16_000


@require_http_methods(["GET", "HEAD", "POST"])
@long_work()
def odds(request: Request) -> HttpResponse:
    """The form is posted because it is long. Its address is then the short one, for sharing."""
    sent = request.POST if request.method == "POST" else request.GET
    previewing = bool(request.htmx) and "preview" in sent
    forms = [
        RulesForm(DEFAULT_RULES, sent, is_preview=previewing),
        RulesForm(_RIVAL, sent, prefix="b", is_preview=previewing),
    ]
    sides = [(form, work_out(request, form)) for form in forms]

    query = "&".join(filter(None, (form.query for form in forms)))
    address = f"{request.path}?{query}".rstrip("?")
    shareable = all(form.rules for form in forms) and len(address) <= _LONGEST_ADDRESS
    is_editing = any(form.edit for form in forms)

    if request.method == "POST" and shareable and not (previewing or is_editing):
        return redirect(address)

    context = {
        "sides": sides,
        "previewing": previewing,
        "address": address if shareable else request.get_full_path(),
    }
    response = render(request, "odds/preview.html" if previewing else "odds/page.html", context)

    return replace_url(response, address) if request.htmx and shareable else response


@require_safe
@long_work()
def odds_json(request: Request) -> HttpResponse:
    return answer_as_json(request, OddsLookup(request.GET))
