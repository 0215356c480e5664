"""The app's pages, and where their files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent

HOME = "playground"
PAGES = {  # the name of the file and of the URL, and the title
    HOME: "Playground",
    "margins": "Margins",
    "kkt": "KKT cases",
    "gap": "The gap",
    "path": "The C path",
    "nu": "Nu-SVM",
    "kernels": "Kernels",
    "lagrange": "Lagrange",
    "practice": "Practice",
}
