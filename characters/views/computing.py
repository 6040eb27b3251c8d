"""Heavy sums on anyone's input, done where they are charged for."""

from django.http import HttpResponse, JsonResponse

from .. import limits
from ..access import Request
from ..display.odds import Report, report
from ..forms.house_rules import RulesForm
from ..forms.lookups import Lookup
from .errors import json_errors


def work_out(request: Request, form: RulesForm) -> Report | None:
    """Do all of a form's heavy sums in one place, where they are charged for."""
    with limits.computing(request, usual=form.is_preset):
        form.dice.read_dice()
        form.check()

        return report(form.rules) if form.rules else None


def answer_as_json(request: Request, lookup: Lookup) -> HttpResponse:
    with limits.computing(request, usual=lookup.is_usual()):
        lookup.check()

        return json_errors(lookup.errors) if lookup.errors else JsonResponse(lookup.as_json())
