"""A player's steps, with one module for each method that has steps of its own."""

from typing import Any

from django.http import QueryDict

from ...rules.character.state import CharacterState
from ...rules.engine.steps import Step
from . import (
    advice,
    assigning,
    balanced,
    bonus_first,
    classic,
    growth,
    point_buy,
    rolling,
    shared,
    steps,
)

_MODULES = (
    steps,
    advice,
    rolling,
    growth,
    assigning,
    balanced,
    bonus_first,
    classic,
    point_buy,
    shared,
)
STEP_FORMS: dict[type, type[steps.StepForm[Any]]] = {
    step: form for module in _MODULES for step, form in module.STEP_FORMS.items()
}


def step_form(
    state: CharacterState, step: Step, data: QueryDict | None = None
) -> steps.StepForm[Any]:
    """The step's own form, or that of the nearest kind of step that has one."""
    kind = next(kind for kind in type(step).__mro__ if kind in STEP_FORMS)

    return STEP_FORMS[kind](state, step, data)
