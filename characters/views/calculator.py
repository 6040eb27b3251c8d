"""The calculator, for people who roll at the table."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from ..access import Request
from ..forms.dice import AsksForDice
from ..forms.tools.calculator import LOOKUPS, PAGE_LOOKUPS, WhichLookup
from ..hosting.long_work import long_work
from .computing import answer_as_json, looking_up
from .errors import json_errors


@require_safe
@vary_on_headers("HX-Request")
@long_work()
def calculator(request: Request) -> HttpResponse:
    which = WhichLookup(request.GET)
    method = which.cleaned_data["method"] if which.is_valid() else which.defaults["method"]
    form = PAGE_LOOKUPS[method](request.GET)

    with looking_up(request, form):
        form.check()

        if isinstance(form, AsksForDice):
            form.read_dice()

    context = {
        "form": form,
        "answer": form.answer,
        "method": method,
        "lookups": {key: lookup.title for key, lookup in LOOKUPS.items()},
        "previewing": bool(request.htmx),
    }

    return render(request, form.partial if request.htmx else "calculator/page.html", context)


@require_safe
@long_work()
def calculator_json(request: Request) -> HttpResponse:
    which = WhichLookup(request.GET)

    if not which.is_valid():
        return json_errors(which.errors)

    return answer_as_json(request, LOOKUPS[which.cleaned_data["method"]](request.GET))
