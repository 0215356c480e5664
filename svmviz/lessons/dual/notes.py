"""What the side panel says of the student's multipliers: values, verdicts, and buttons that help."""

from svmviz.engine import panels
from svmviz.engine.widgets import Button, Children, Group, Readout, Text
from svmviz.explain.lagrangian import Lagrangian, Piece
from svmviz.lessons.dual.bench import Bench, dual_is_infeasible
from svmviz.model.text import headline, number
from svmviz.solver import Solution


def card(readouts: Children) -> Group:
    return Group([Group(readouts, "columns")], "card")


def named_values(values: dict[str, float], scale: float = 1) -> Group:
    return card([Readout(name, headline(value, scale), given=True) for name, value in values.items()])


def optima(bench: Bench, picture: Solution, *sides: str) -> list[Readout]:
    """cvxpy's value of the primal, of the dual, or of both."""
    names = {"primal": "primal, $p^*$", "dual": "dual, $d^*$"}
    return panels.values(bench.screen, picture, {side: names[side] for side in sides})


def length_of_v(L: Lagrangian) -> float:
    return max(L.norm2, 0) ** 0.5


def bottom(bench: Bench) -> Group:
    L = bench.L
    if L.w is not None and len(L.w) <= 2:
        where = Readout(
            "bottom at $w$ =", f"({', '.join(headline(float(w), 1, 3) for w in L.w)})", given=True
        )
    else:
        where = Readout("bottom at $‖w‖$ =", number(length_of_v(L)), given=True)
    return card([where, Readout("depth", headline(L.stiffness / 2 * L.norm2, 1), given=True)])


def feasibility(bench: Bench) -> Group:
    trial = bench.trial
    held = "" if trial.w.size else " With this kernel, $w$ is held at 0."
    if trial.is_feasible:
        return Group([Text(f"✓ Every constraint holds.{held}", "good")])
    cure = Button("give_slack", "Set each $ξ$ for me") if bench.scene.model.is_soft else None
    return Group([Text(f"✗ A constraint is broken.{held}", "warning"), cure])


def verdict(name: str, piece: Piece) -> Text:
    if piece.curvature:
        return Text(f"✓ This is a bowl, with its bottom at ${name} = {number(piece.bottom)}$.", "good")
    if piece.is_bounded:
        return Text(f"✓ The slope is 0, so ${name}$ has dropped out of $L$.", "good")
    way = "falls" if piece.slope > 0 else "grows"
    return Text(f"✗ The slope is {number(piece.slope)}, so $L$ runs to $−∞$ as ${name}$ {way}.", "warning")


def level_button(bench: Bench) -> Group:
    return Group(
        [Button("make_feasible", "Level it for me", disabled=dual_is_infeasible(bench.scene))], "row"
    )
