"""The breakpoints in words: where each is, who changes there, and how far the search went."""

from svmviz.engine.widgets import Button, Group, Table, Text, Widget
from svmviz.explain.phrases import points_named
from svmviz.explain.sweep import parameter, value
from svmviz.lessons.path.analysis import Breakpoint, Path
from svmviz.model.exact import decimal
from svmviz.model.scene import Scene
from svmviz.model.text import number, plural

ROWS, BRIEF_ROWS = 12, 5
LONGEST_FRACTION = 10**7  # that still fits on a line


def place(scene: Scene, point: Breakpoint) -> str:
    """C = 2/9, or the two solves between which it lies."""
    symbol, x = parameter(scene).symbol, point.high
    if point.low != x:
        return f"${number(float(point.low))} ≤ {symbol} ≤ {number(float(x))}$"
    is_short = max(x.numerator, x.denominator) < LONGEST_FRACTION
    return f"${symbol} = {x}$" if is_short else f"${symbol} ≈ {number(x, 7)}$"


def card(scene: Scene, path: Path, k: int) -> Group:
    """Breakpoint k, and where the slider stands."""
    point, here = path.breakpoints[k], decimal(value(scene))
    if point.low == here == point.high:
        stand = "You are exactly on it."
    elif point.low < here < point.high:
        stand = "You are within that range."
    else:
        stand = f"You are {'below' if here <= point.low else 'above'} it."
    lines = [Text(change) for change in changes(scene, point)]
    return Group(
        [Text(f"Nearest breakpoint: {place(scene, point)}", "heading"), *lines, Text(stand, "small")], "card"
    )


def changes(scene: Scene, point: Breakpoint) -> list[str]:
    """Who changes case, and how."""
    names, lines = scene.case_names, []
    for (below, above), points in point.changes.items():
        lines.append(f"{points_named(points).capitalize()}: {names[below]} below it, {names[above]} above")
    return lines


def search(scene: Scene, path: Path) -> Widget | None:
    """What a path that joins separate solves has and has not shown."""
    if path.is_exact or not len(path.knots):
        return None
    return Text(
        f"This path joins {plural(len(path.knots), 'solve')} {_range(scene, path)}. "
        "Nothing outside that range was searched, and a change that is undone between two solves is missed.",
        "small",
    )


def none_found(scene: Scene, path: Path) -> Widget | None:
    if not len(path.knots):
        return None
    found = "No point changes case" if path.is_exact else "No change of case was found"
    return Text(f"{found} {_range(scene, path)}.", "note")


def brief_table(scene: Scene, path: Path, k: int) -> Table:
    """A few breakpoints around number k. A click on one goes there."""
    count = len(path.breakpoints)
    first = max(min(k - BRIEF_ROWS // 2, count - BRIEF_ROWS), 0)
    shown = {j: path.breakpoints[j] for j in range(first, min(first + BRIEF_ROWS, count))}
    rows = [[place(scene, point), points_named(point.points)] for point in shown.values()]
    return Table((f"breakpoint, of {count:,}", "who changes"), rows, list(shown), "breakpoint", k)


def table(scene: Scene, path: Path, k: int) -> Group:
    """The page of the whole list that holds breakpoint k."""
    count, first = len(path.breakpoints), k // ROWS * ROWS
    shown = {j: path.breakpoints[j] for j in range(first, min(first + ROWS, count))}
    rows = [[str(j + 1), place(scene, p), "; ".join(changes(scene, p))] for j, p in shown.items()]
    heading: list[Widget] = [Text(plural(count, "breakpoint"), "heading")]
    if count > ROWS:
        heading += [
            Button("breakpoint", "‹", first - 1, disabled=not first, title="Earlier breakpoints"),
            Button(
                "breakpoint", "›", first + ROWS, disabled=first + ROWS >= count, title="Later breakpoints"
            ),
        ]
    return Group(
        [Group(heading, "row"), Table(("number", "where", "who changes"), rows, list(shown), "breakpoint", k)]
    )


def _range(scene: Scene, path: Path) -> str:
    low, high = (number(float(end)) for end in path.knots[[0, -1]])
    return f"from {parameter(scene).label} = {low} to {high}"
