"""The forms of the methods that need their own: for a step, or for settings."""

from typing import Any

from django.http import QueryDict

from ...rules.character.state import CharacterState
from ...rules.engine.steps import Step
from .. import assigning, growth, rolling, steps
from . import array, balanced, bonus_first, classic, classic_settings, point_buy

METHOD_SECTIONS = (bonus_first.BonusesSection, classic_settings.ClassicSection, array.ArraySection)

STEP_FORMS: dict[type, type[steps.StepForm[Any]]] = {
    step: form
    for module in (steps, rolling, growth, assigning, balanced, bonus_first, classic, point_buy)
    for step, form in module.STEP_FORMS.items()
}


def step_form(
    state: CharacterState, step: Step, data: QueryDict | None = None
) -> steps.StepForm[Any]:
    """The step's own form, or that of the nearest kind of step that has one."""
    kind = next(kind for kind in type(step).__mro__ if kind in STEP_FORMS)

    return STEP_FORMS[kind](state, step, data)
