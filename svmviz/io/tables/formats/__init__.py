"""One module a file format. Each imports its library only when that format is met."""

from collections.abc import Iterator
from contextlib import contextmanager

from svmviz.model.limits import InputError


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Turn a library's absence, or its failure on a file of this kind, into a message."""
    try:
        yield
    except InputError:
        raise
    except ImportError as error:
        library = (error.name or "a library").partition(".")[0]
        raise InputError(
            f"Reading {kind} needs {library}, which this copy of svmviz does not have. "
            "Use an installed svmviz, or save the points as CSV."
        ) from None
    except Exception:  # on a damaged file, libraries raise errors of a dozen kinds
        raise InputError(f"The file looks like {kind}, but is damaged. Save the points as CSV.") from None
