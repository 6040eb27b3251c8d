from ...rules.methods.balanced import AssigningSix, Rerolling, RollingFive, RollUntilItFits
from ...rules.moves import RollTheRest
from ..assigning import AssigningForm
from ..steps import RollingForm


class RollingFiveForm(RollingForm[RollingFive]):
    partial = "methods/balanced/rolling.html"


class RerollingForm(RollingForm[Rerolling]):
    partial = "methods/balanced/rerolling.html"
    rolls = {"until": RollUntilItFits(), "rest": RollTheRest()}


class AssigningSixForm(AssigningForm):
    partial = "methods/balanced/assigning.html"


STEP_FORMS = {
    RollingFive: RollingFiveForm,
    Rerolling: RerollingForm,
    AssigningSix: AssigningSixForm,
}
SECTIONS = ()
