"""The settled results of small scenes. They depend on nothing but the scene, so all tabs can use them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

MOST_KEPT = 200  # which is room for every step of the course

_results: dict[Hashable, Any] = {}  # the last used comes last


def shared(key: Hashable, compute: Callable[[], T], is_final: Callable[[T], bool]) -> T:
    """compute(), or what it gave before under this key. One that lack of time has shaped is not final."""
    if key in _results:
        _results[key] = _results.pop(key)
        return _results[key]
    if is_final(result := compute()):
        _results[key] = result
    if len(_results) > MOST_KEPT:
        del _results[next(iter(_results))]
    return result
