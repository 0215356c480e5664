"""Elimination and the simplex method, for Fractions and Reals alike."""

from fractions import Fraction


class Factors:
    """Gaussian elimination of a square matrix, whose rows are {column: entry}, kept for many right sides."""

    def __init__(self, rows):
        self.rows, self.steps = [dict(row) for row in rows], []
        rows = self.rows
        for c in range(len(rows)):
            r = next((r for r in range(c, len(rows)) if rows[r].get(c)), c)
            rows[c], rows[r] = rows[r], rows[c]
            inverse, multiples = Fraction(1) / rows[c].pop(c, 0), {}
            for i in range(c + 1, len(rows)):
                if entry := rows[i].pop(c, 0):
                    multiples[i] = multiple = -entry * inverse
                    for j, value in rows[c].items():
                        rows[i][j] = multiple * value + rows[i].get(j, 0)
            self.steps.append((r, inverse, multiples))

    def solve(self, right):
        z = list(right)
        for c, (r, _, multiples) in enumerate(self.steps):
            z[c], z[r] = z[r], z[c]
            for i, multiple in multiples.items() if z[c] else ():
                z[i] = multiple * z[c] + z[i]
        for c, (_, inverse, _) in reversed(list(enumerate(self.steps))):
            z[c] = inverse * (z[c] - sum(value * z[j] for j, value in self.rows[c].items() if z[j]))
        return z


def echelon(columns):
    """The reduced row echelon form of the matrix with these columns, as {pivot column: its row}."""
    rows, pivots = [list(row) for row in zip(*columns)], {}
    for c in range(len(columns)):
        r = next((r for r, row in enumerate(rows) if row[c] and r not in pivots.values()), None)
        if r is not None:
            _pivot(rows, r, c)
            pivots[c] = r
    return {c: rows[r] for c, r in pivots.items()}


def dependent(columns):
    """Whether each column takes part in some linear dependency."""
    rows = echelon(columns)
    return [c not in rows or sum(map(bool, rows[c])) > 1 for c in range(len(columns))]


def can_cancel(needed, optional=()):
    """Whether weights ≥ 0, with sum 1 on `needed`, add the columns up to 0."""
    columns = [[*c, 1] for c in needed] + [[*c, 0] for c in optional]
    return bool(needed) and can_reach(columns, [0] * len(needed[0]) + [1])


def can_reach(columns, goal):
    """Whether weights ≥ 0 add the columns up to the goal: the simplex's phase 1, with Bland's rule."""
    rows = [list(row) if row[-1] >= 0 else negative(row) for row in zip(*columns, goal)]
    basis = list(range(-len(rows), 0))
    rows.append([sum(column) for column in zip(*rows)])
    while rows[-1][-1]:
        c = next((c for c in range(len(columns)) if rows[-1][c] > 0), None)
        if c is None:
            return False
        candidates = [(r, row) for r, row in enumerate(rows[:-1]) if row[c] > 0]
        _, _, r = min((Fraction(1) * row[-1] / row[c], basis[r], r) for r, row in candidates)
        _pivot(rows, r, c)
        basis[r] = c
    return True


def negative(column):
    return [-entry for entry in column]


def _pivot(rows, r, c):
    inverse = Fraction(1) / rows[r][c]
    rows[r] = [entry and entry * inverse for entry in rows[r]]
    for i, row in enumerate(rows):
        if i != r and row[c]:
            rows[i] = [entry - row[c] * pivot if pivot else entry for entry, pivot in zip(row, rows[r])]
