"""The statements of the true-or-false exercises. Seeds index this list, so its order and length are fixed."""

from collections.abc import Callable
from typing import NamedTuple

from svmviz.lessons.practice import evidence as e
from svmviz.lessons.practice import examples as scenes
from svmviz.model.scene import Scene
from svmviz.solver import Solution


class Statement(NamedTuple):
    """A claim, its test, a scene on which it fails if it is false, and the reason."""

    claim: str
    test: Callable[[Solution], e.Evidence]
    scene: Scene
    reason: str


SLIPS = (
    Statement(
        "The dual problem is solved by minimising its objective.",
        e.dual_is_minimised,
        scenes.PLAIN,
        "By weak duality each dual value is a lower bound, so we seek the greatest.",
    ),
    Statement(
        "If the hard margin's dual is feasible, the classes are separable.",
        e.feasible_dual_separates,
        scenes.CROSSED,
        "Dual feasibility says nothing of primal feasibility. It takes a bounded dual to show that.",
    ),
    Statement(
        "Every point on the margin has $α > 0$.",
        e.margin_means_support,
        scenes.TOUCHING,
        "Complementary slackness makes $α$ or $y·f - 1 + ξ$ zero, and both can be.",
    ),
    Statement(
        "Every point with $α = C$ is misclassified.",
        e.bound_means_error,
        scenes.LOOSE_PAIR,
        "Complementary slackness gives only $y·f ≤ 1$, which leaves room on the right side.",
    ),
    Statement(
        "Every point with $α = C$ has $ξ > 0$.",
        e.bound_means_slack,
        scenes.PAIR,
        "Complementary slackness makes $C - α$ or $ξ$ zero, and both can be.",
    ),
    Statement(
        "Some point always has $0 < α < C$, so $b$ is always determined.",
        e.b_is_determined,
        scenes.LOOSE_PAIR,
        "With no such point, complementary slackness gives only inequalities for $b$.",
    ),
    Statement(
        "Every correct solver finds the same number of support vectors.",
        e.support_count_is_fixed,
        scenes.ROWS,
        "Stationarity fixes the sum $Σ α_i y_i x_i$, but not its terms.",
    ),
    Statement(
        "Removing support vectors leaves the solution as it is.",
        e.support_is_removable,
        scenes.PLAIN,
        "By stationarity $w$ is made of the support vectors. It is the others that can go.",
    ),
    Statement(
        "If a line separates the classes, the soft margin's line does too.",
        e.soft_margin_separates,
        scenes.STRAGGLER,
        "Dual feasibility caps each point's pull at $C$, so a wide margin can be worth an error.",
    ),
    Statement(
        "At most a fraction $ν$ of the points are support vectors.",
        e.nu_caps_support,
        scenes.NU,
        "Dual feasibility needs $Σ α_i ≥ ν$ from terms of at most $1/n$, so $ν$ is a lower bound.",
    ),
    Statement(
        "The dual of the $ν$ form has the constraint $Σ α_i ≤ ν$.",
        e.nu_dual_caps_alpha,
        scenes.NU,
        "Stationarity in $ρ$ gives $Σ α_i ≥ ν$. The reverse would break weak duality.",
    ),
    Statement(
        "In the $ν$ form, $ρ$ is the margin's width.",
        e.rho_is_width,
        scenes.NU,
        "$ρ$ is a value of $f$, not a distance. The width is $2ρ/‖w‖$.",
    ),
    Statement(
        "In the $λ$ form, where $0 ≤ α ≤ 1$, $w = Σ α_i y_i x_i$.",
        e.lambda_w_is_weighted_sum,
        scenes.LAMBDA,
        "In this form, stationarity divides that sum by $nλ$.",
    ),
)

TRUTHS = (
    Statement(
        "No feasible $α$ gives the dual a value above the primal's optimum.",
        e.dual_is_below_primal,
        scenes.PLAIN,
        "This is weak duality, which needs only primal and dual feasibility.",
    ),
    Statement(
        "If the two convex hulls meet, the hard margin is infeasible.",
        e.meeting_hulls_are_infeasible,
        scenes.CROSSED,
        "Primal feasibility would need both $f ≥ 1$ and $f ≤ -1$ at a point in both hulls.",
    ),
    Statement(
        "Every point with $0 < α < C$ lies on the margin.",
        e.free_means_margin,
        scenes.MIXED,
        "Complementary slackness, twice: $α < C$ gives $ξ = 0$, and then $α > 0$ gives $y·f = 1$.",
    ),
    Statement(
        "Every misclassified point has $α = C$.",
        e.error_means_bound,
        scenes.MIXED,
        "It has $ξ > 0$, so complementary slackness makes $C - α$ zero.",
    ),
    Statement(
        "Every point with $y·f > 1$ has $α = 0$.",
        e.outside_means_zero,
        scenes.MIXED,
        "Its constraint has room to spare, so complementary slackness makes its multiplier zero.",
    ),
    Statement(
        "Every correct solver finds the same $w$.",
        e.w_is_fixed,
        scenes.ROWS,
        "The primal is strictly convex in $w$, so every optimal $α$ meets stationarity with the same $w$.",
    ),
    Statement(
        "At a fixed $C$, removing the points with $α = 0$ leaves $w$ as it is.",
        e.zeros_are_removable,
        scenes.PLAIN,
        "They add nothing to the sums in stationarity, so every condition still holds without them.",
    ),
    Statement(
        "Raising $C$ never widens the margin.",
        e.larger_c_never_widens,
        scenes.STRAGGLER,
        "As slack gets dearer, the optimum can only trade less slack for a larger $‖w‖$.",
    ),
    Statement(
        "Where $ρ > 0$, at most a fraction $ν$ of the points have $ξ > 0$.",
        e.nu_caps_margin_errors,
        scenes.NU,
        "Complementary slackness gives each of them $α = 1/n$, and makes $Σ α_i = ν$.",
    ),
    Statement(
        "In the $ν$ form, the margin's width is $2ρ/‖w‖$.",
        e.width_is_two_rho_over_norm,
        scenes.NU,
        "The margins are $f = ±ρ$, and $f$ climbs by $‖w‖$ for each unit of distance.",
    ),
    Statement(
        "The $λ$ form has the same $w$ as the $C$ form with $C = 1/(nλ)$.",
        e.lambda_is_c,
        scenes.LAMBDA,
        "Its objective is the $C$ form's times $λ$, which moves no minimiser.",
    ),
)

STATEMENTS = SLIPS + TRUTHS
