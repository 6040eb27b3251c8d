"""Each method's forms, found by its key.

The module for a method gives `STEP_FORMS`, a form for each of its steps, and `SECTIONS`, its own
parts of the house-rules form.
"""

from importlib import import_module
from typing import Any

from django.http import QueryDict

from ...rules.character import CharacterState
from ...rules.methods import METHODS
from ...rules.steps import Step
from .. import steps
from ..sections import Section

_MODULES = [import_module(f".{key.replace('-', '_')}", __name__) for key in METHODS]

_STEP_FORMS = {
    step: form for module in (steps, *_MODULES) for step, form in module.STEP_FORMS.items()
}

METHOD_SECTIONS: list[type[Section]] = [kind for module in _MODULES for kind in module.SECTIONS]


def step_form(
    state: CharacterState, step: Step, data: QueryDict | None = None
) -> steps.StepForm[Any]:
    form: steps.StepForm[Any] = _STEP_FORMS[type(step)](state, step, data)

    return form
