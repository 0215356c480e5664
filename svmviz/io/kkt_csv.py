"""The KKT table as a file for spreadsheets."""

import io

from defusedcsv import csv

from svmviz.figure.paper.tex import printable
from svmviz.solver import Solution, floats


def table_csv(solution: Solution) -> bytes:
    """The KKT table at full precision, in UTF-8. Its answers are empty if they are hidden or do not exist.

    >>> Path("kkt.csv").write_bytes(table_csv(svmviz.solve(scene)))
    """
    solution = solution.shown
    scene, result, file = solution.scene, solution.to_dict(), io.StringIO()
    axes, classes = (
        [printable(name).strip() for name in names]  # a spreadsheet would skip blanks before a formula
        for names in (scene.display.axes or ("x1", "x2"), scene.display.classes or ("positive", "negative"))
    )
    columns = {name: result[name] for name in ("alpha", "slack", "cases", "alpha_varies", "on_margin")}
    margins = solution.optimum and floats(solution.optimum.margins).tolist()
    alpha, *others = (column or [None] * scene.n for column in columns.values())
    writer = csv.writer(file)
    writer.writerow(["i", *axes, "y", "class", "alpha", "y_f", "slack", "case", "alpha_varies", "on_margin"])
    for i, (point, y) in enumerate(zip(scene.points, scene.labels, strict=True)):
        answers = [alpha[i], margins[i] if margins else None, *(column[i] for column in others)]
        writer.writerow([i + 1, *point, y, classes[y < 0], *answers])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding
