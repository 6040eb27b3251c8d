from ...rules.engine.moves import roll_the_rest
from ...rules.methods.balanced.steps import AssigningSix, Rerolling, RollingFive, roll_until_it_fits
from ..assigning import AssigningForm
from ..rolling import RollingForm


class RollingFiveForm(RollingForm[RollingFive]):
    partial = "methods/balanced/rolling.html"


class RerollingForm(RollingForm[Rerolling]):
    partial = "methods/balanced/rerolling.html"
    rolls = {"until": roll_until_it_fits, "rest": roll_the_rest}


class AssigningSixForm(AssigningForm):
    partial = "methods/balanced/assigning.html"


STEP_FORMS = {
    RollingFive: RollingFiveForm,
    Rerolling: RerollingForm,
    AssigningSix: AssigningSixForm,
}
