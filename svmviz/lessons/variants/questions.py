"""For each change to the primal, four duals that a student might predict, and why each is right or wrong."""

from typing import NamedTuple

from svmviz.lessons.variants.options import Change


class Prediction(NamedTuple):
    claim: str
    reason: str
    is_right: bool = False


QUESTIONS: dict[Change, tuple[Prediction, ...]] = {
    "weights": (
        Prediction(
            "$Σ α_i$ becomes $Σ s_i α_i$",
            "That sum comes from the 1 in each constraint, and the constraints have not changed. "
            "The cost weight multiplies only $ξ_i$.",
        ),
        Prediction(
            "The cap becomes $C s_i$",
            "The line in $ξ_i$ now has the slope $C s_i − α_i − μ_i$. It can be level only if $α_i ≤ C s_i$.",
            is_right=True,
        ),
        Prediction(
            "The cap becomes $C / s_i$",
            "The cap is the price of a point's slack. A cost weight above 1 raises that price, "
            "so it must raise the cap.",
        ),
        Prediction(
            "$Σ α_i y_i = 0$ becomes $Σ s_i α_i y_i = 0$",
            "That constraint levels the line in $b$, and no $s_i$ multiplies $b$. Look at $ξ_i$.",
        ),
    ),
    "squared": (
        Prediction(
            "The cap becomes $2C$",
            "A cap comes from a line that must be level. But $C ξ_i^2 − α_i ξ_i$ is a bowl, "
            "which has a bottom for every $α_i$.",
        ),
        Prediction(
            "The cap goes, and that is all",
            "That would be the hard margin's dual, with no $C$ in it. The cap does go, "
            "but each bowl also has a depth.",
        ),
        Prediction(
            "The cap goes, and $Σ α_i^2 / 4C$ is added",
            "Only the sign is wrong. Each bowl is 0 at $ξ_i = 0$, so its bottom cannot be above 0.",
        ),
        Prediction(
            "The cap goes, and $Σ α_i^2 / 4C$ is subtracted",
            "The bowl $C ξ_i^2 − α_i ξ_i$ is lowest at $ξ_i = α_i / 2C$, where it is $−α_i^2 / 4C$. "
            "It sets no limit on $α_i$.",
            is_right=True,
        ),
    ),
    "penalised": (
        Prediction(
            "$Σ α_i y_i = 0$ goes, and $K$ becomes $K + 1$",
            r"The bowl in $b$ is lowest at $b = Σ α_i y_i$. Its depth is $\tfrac12 Σ α_i α_j y_i y_j$, "
            "which adds 1 to each $K$ in the double sum.",
            is_right=True,
        ),
        Prediction(
            "$Σ α_i y_i = 0$ goes, and that is all",
            "That is the dual of a model with no $b$ at all. The constraint does go, "
            "but the bowl in $b$ also has a depth.",
        ),
        Prediction(
            "$Σ α_i y_i = 0$ stays, and $K$ becomes $K + 1$",
            "The constraint was there to level a line. A bowl always has a bottom, so it needs none.",
        ),
        Prediction(
            "Nothing changes, as the dual has no $b$",
            "The dual has no $b$ because we minimised over it. "
            "When the terms in $b$ change, so does that minimum.",
        ),
    ),
    "regression": (
        Prediction(
            "$Σ t_i α_i − ε Σ α_i$, with $0 ≤ α_i ≤ C$",
            "Each of $α_i^+$ and $α_i^-$ is at least 0, but their difference has either sign. "
            "A point below the tube must pull $f$ down.",
        ),
        Prediction(
            "$Σ t_i α_i + ε Σ |α_i|$, with $|α_i| ≤ C$",
            "A wider tube makes the primal easier, so it cannot raise the optimum. "
            "The $ε$ adds room, and room is subtracted in $L$.",
        ),
        Prediction(
            "$Σ t_i α_i − ε Σ |α_i|$, with $|α_i| ≤ C$",
            "The constants in the two rooms give $t_i α_i − ε (α_i^+ + α_i^-)$. At best one of the two is 0, "
            "so their sum is $|α_i|$, which the line in $ξ_i$ caps.",
            is_right=True,
        ),
        Prediction(
            "$Σ |α_i|$, with $|α_i| ≤ C$",
            "Then the dual would not depend on the targets. The old $Σ α_i$ came from the 1 in each "
            "constraint, where $t_i$ and $ε$ now stand.",
        ),
    ),
    "one-class": (
        Prediction(
            r"$Σ α_i − \tfrac12 ‖v‖^2$, with any $Σ α_i$",
            "The term $Σ α_i$ came from the 1 in each constraint. That is now the unknown $ρ$, "
            "whose line must be level.",
        ),
        Prediction(
            r"$−\tfrac12 ‖v‖^2$, with $Σ α_i = 1$",
            "The terms in $ρ$ are the line $(Σ α_i − 1) ρ$, which must be level. "
            "No constant is left, so only the depth of the bowl in $w$ remains.",
            is_right=True,
        ),
        Prediction(
            r"$−\tfrac12 ‖v‖^2$, with $Σ α_i = 0$",
            "That would make every $α_i$ zero. The objective has a term $−ρ$ too, "
            "and it counts in the slope of the line in $ρ$.",
        ),
        Prediction(
            r"$−\tfrac12 ‖v‖^2$, with $Σ α_i ≥ ν$",
            "That is the $ν$ form, which has $−νρ$ and $ρ ≥ 0$. Here the term is $−ρ$, "
            "and $ρ$ may have either sign.",
        ),
    ),
}
