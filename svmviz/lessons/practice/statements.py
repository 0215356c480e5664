"""The statements of the true-or-false exercises. Seeds index this list, so its order and length are fixed."""

from collections.abc import Callable
from typing import NamedTuple

from svmviz.lessons.practice import evidence, examples
from svmviz.model.scene import Scene
from svmviz.solver import Solution


class Statement(NamedTuple):
    """A claim, its test, a scene on which it fails if it is false, and the reason."""

    claim: str
    test: Callable[[Solution], evidence.Evidence]
    scene: Scene
    reason: str


SLIPS = (
    Statement(
        "The dual problem is solved by minimising its objective.",
        evidence.dual_is_minimised,
        examples.PLAIN,
        "By weak duality each dual value is a lower bound, so we seek the greatest.",
    ),
    Statement(
        "If the hard margin's dual is feasible, the classes are separable.",
        evidence.feasible_dual_separates,
        examples.CROSSED,
        "Dual feasibility says nothing of primal feasibility. It takes a bounded dual to show that.",
    ),
    Statement(
        "Every point on the edge of the margin has $α > 0$.",
        evidence.margin_means_support,
        examples.TOUCHING,
        "Complementary slackness says that $α$ or $y·f - 1 + ξ$ is zero, and both can be zero at once.",
    ),
    Statement(
        "Every point with $α = C$ is misclassified.",
        evidence.bound_means_error,
        examples.LOOSE_PAIR,
        "Complementary slackness gives only $y·f ≤ 1$, which leaves room on the right side.",
    ),
    Statement(
        "Every point with $α = C$ has $ξ > 0$.",
        evidence.bound_means_slack,
        examples.PAIR,
        "Complementary slackness says that $C - α$ or $ξ$ is zero, and both can be zero at once.",
    ),
    Statement(
        "Some point always has $0 < α < C$, so $b$ is always determined.",
        evidence.b_is_determined,
        examples.LOOSE_PAIR,
        "With no such point, complementary slackness gives only inequalities for $b$.",
    ),
    Statement(
        "Every correct solver finds the same number of support vectors.",
        evidence.support_count_is_fixed,
        examples.ROWS,
        "Stationarity fixes the sum $Σ α_i y_i x_i$, but not its terms.",
    ),
    Statement(
        "Removing support vectors leaves the solution as it is.",
        evidence.support_is_removable,
        examples.PLAIN,
        "By stationarity $w$ is made of the support vectors. It is the others that can go.",
    ),
    Statement(
        "If a line separates the classes, the soft margin's line does too.",
        evidence.soft_margin_separates,
        examples.STRAGGLER,
        "Dual feasibility limits each weight $α$ to $C$, so a wide margin can be worth an error.",
    ),
    Statement(
        "At most a fraction $ν$ of the points are support vectors.",
        evidence.nu_caps_support,
        examples.NU,
        "Dual feasibility needs $Σ α_i ≥ ν$ from terms of at most $1/n$, so $ν$ is a lower bound.",
    ),
    Statement(
        "The dual of the $ν$ form has the constraint $Σ α_i ≤ ν$.",
        evidence.nu_dual_caps_alpha,
        examples.NU,
        "Stationarity in $ρ$ gives $Σ α_i ≥ ν$. The reverse would break weak duality.",
    ),
    Statement(
        "In the $ν$ form, $ρ$ is the margin's width.",
        evidence.rho_is_width,
        examples.NU,
        "$ρ$ is a value of $f$, not a distance. The width is $2ρ/‖w‖$.",
    ),
    Statement(
        "In the $λ$ form, where $0 ≤ α ≤ 1$, $w = Σ α_i y_i x_i$.",
        evidence.lambda_w_is_weighted_sum,
        examples.LAMBDA,
        "In this form, stationarity divides that sum by $nλ$.",
    ),
)

TRUTHS = (
    Statement(
        "No feasible $α$ gives the dual a value above the primal's optimum.",
        evidence.dual_is_below_primal,
        examples.PLAIN,
        "This is weak duality, which needs only primal and dual feasibility.",
    ),
    Statement(
        "If the two convex hulls meet, the hard margin is infeasible.",
        evidence.meeting_hulls_are_infeasible,
        examples.CROSSED,
        "Primal feasibility would need both $f ≥ 1$ and $f ≤ -1$ at a point in both hulls.",
    ),
    Statement(
        "Every point with $0 < α < C$ lies on the edge of the margin.",
        evidence.free_means_margin,
        examples.MIXED,
        "Complementary slackness, twice: $α < C$ gives $ξ = 0$, and then $α > 0$ gives $y·f = 1$.",
    ),
    Statement(
        "Every misclassified point has $α = C$.",
        evidence.error_means_bound,
        examples.MIXED,
        "It has $ξ > 0$, so complementary slackness makes $C - α$ zero.",
    ),
    Statement(
        "Every point with $y·f > 1$ has $α = 0$.",
        evidence.outside_means_zero,
        examples.MIXED,
        "Its constraint has room to spare, so complementary slackness makes its multiplier zero.",
    ),
    Statement(
        "Every correct solver finds the same $w$.",
        evidence.w_is_fixed,
        examples.ROWS,
        "The primal is strictly convex in $w$, so every optimal $α$ meets stationarity with the same $w$.",
    ),
    Statement(
        "At a fixed $C$, removing the points with $α = 0$ leaves $w$ as it is.",
        evidence.zeros_are_removable,
        examples.PLAIN,
        "They add nothing to the sums in stationarity, so every condition still holds without them.",
    ),
    Statement(
        "Raising $C$ never widens the margin.",
        evidence.larger_c_never_widens,
        examples.STRAGGLER,
        "As slack gets dearer, the optimum can only trade less slack for a larger $‖w‖$.",
    ),
    Statement(
        "Where $ρ > 0$, at most a fraction $ν$ of the points have $ξ > 0$.",
        evidence.nu_caps_margin_errors,
        examples.NU,
        "Complementary slackness gives each of them $α = 1/n$, and makes $Σ α_i = ν$.",
    ),
    Statement(
        "In the $ν$ form, the margin's width is $2ρ/‖w‖$.",
        evidence.width_is_two_rho_over_norm,
        examples.NU,
        "The edges are $f = ±ρ$, and $f$ climbs by $‖w‖$ for each unit of distance.",
    ),
    Statement(
        "The $λ$ form has the same $w$ as the $C$ form with $C = 1/(nλ)$.",
        evidence.lambda_is_c,
        examples.LAMBDA,
        "Its objective is the $C$ form's times $λ$, which moves no minimiser.",
    ),
)

STATEMENTS = SLIPS + TRUTHS
