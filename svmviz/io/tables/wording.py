"""How notes and messages cite a user's table, briefly however large it is."""

from collections.abc import Iterable, Sequence

from svmviz.io.tables.cells import as_name
from svmviz.model import checking
from svmviz.model.text import plural


def quoted(cell: str) -> str:
    return checking.quoted(as_name(cell))


def listed(names: Iterable[str], most: int = 12) -> str:
    """The first few names, in quotes."""
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def at_lines(lines: Sequence[int]) -> str:
    """line 4, or lines 4, 9, 12, …"""
    shown = ", ".join(map(str, lines[:5])) + (", …" if len(lines) > 5 else "")
    return f"line {shown}" if len(lines) == 1 else f"lines {shown}"


def left_out(reasons: dict[str, list[int]]) -> list[str]:
    """One sentence for each reason that applies to some lines."""
    return [
        f"Left out {plural(len(lines), 'row')} {reason} ({at_lines(lines)})."
        for reason, lines in reasons.items()
        if lines
    ]
