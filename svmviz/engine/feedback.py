"""What a student is told of her answer, on the pages that mark one."""

from svmviz.engine.widgets import Text, Widget
from svmviz.explain.marking import Marking

HIDDEN = Text("The answer is hidden, so nothing can be marked or shown. Press Reveal first.", "note")
REASONS_SHOWN = 2  # one mistake breaks many conditions, and the panel is short


def told(marking: Marking) -> list[Widget]:
    """The verdict, then the likely slip and the broken conditions, or what else there is to know."""
    reasons = [*marking.slips[:1], *marking.faults] or marking.notes
    return [
        Text(marking.headline, "good" if marking.is_right else "warning"),
        *(Text(reason, "note") for reason in reasons[:REASONS_SHOWN]),
    ]
