"""Checking JSON from outside. Whatever does not fit is told in an ordinary sentence."""

import json
import re
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Any, TypeVar

import msgspec

from svmviz.model import limits
from svmviz.model.limits import InputError

T = TypeVar("T")

_KINDS = {
    "float": "a number",
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a JSON object",
    "null": "null",
}
_BOUNDS = {">=": "at least ", "<=": "at most ", ">": "more than ", "<": "less than ", None: ""}
_NESTING = (list, dict)
_QUOTED_UP_TO = 40  # characters of a user's text in a message


def parse_json(text: str | bytes, what: str) -> Any:
    """The value in a JSON document that is within the limits."""
    limits.check_file_size(len(text))
    try:
        value = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
        level = [value]
        for _ in range(limits.MAX_JSON_DEPTH):
            inner = [v.values() if type(v) is dict else v for v in level if type(v) in _NESTING]
            level = list(chain.from_iterable(inner))
    except RecursionError:
        level = [None]
    except ValueError as error:
        raise InputError(f"The {what} is not valid JSON: {error}.") from None
    if level:
        raise InputError(f"The {what} is nested more than the limit of {limits.MAX_JSON_DEPTH} levels.")
    return value


def checked(fields: Any, kind: type[T], what: str) -> T:
    """JSON values as the given type, or an InputError that says where they do not fit."""
    try:
        value = msgspec.convert(_with_plain_floats(fields), kind, strict=False)
        msgspec.json.encode(value)  # refuses text with half a surrogate pair, which nothing could write out
    except UnicodeError:
        raise InputError(f"The {what} is not valid: its text holds a broken character.") from None
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        fault, _, path = str(error).partition(" - at `")
        place = path.removeprefix("key` in `").strip("$.`")
        raise InputError(f"The {what} is not valid: {_sentence(fault, place)}.") from None
    return _with_fractions(value, fields)


def require(fields: Any, what: str, *keys: str) -> None:
    """Refuse what is not a JSON object with these keys."""
    if not isinstance(fields, dict):
        raise InputError(f"The {what} must be a JSON object.")
    if missing := [key for key in keys if key not in fields]:
        raise InputError(f'The {what} has no "{missing[0]}".')


def check_keys(fields: Iterable[Any], what: str, known: Collection[str]) -> None:
    """Refuse a key that nothing would read, as it is likely a misspelt one."""
    if unknown := [key for key in fields if key not in known]:
        raise InputError(f"The {what} has an unknown key {quoted(unknown[0])}. It takes {listed(known)}.")


def check_choice(what: str, value: Any, choices: Collection[str]) -> None:
    """Refuse a value that is not one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"There is no {what} {quoted(value)}. Choose {listed(choices, 'or')}.")


def quoted(value: Any) -> str:
    """The start of a user's value, for a message. What a terminal could not show is replaced."""
    text = str(value)
    start = text if len(text) <= _QUOTED_UP_TO else text[: _QUOTED_UP_TO - 1] + "…"
    return '"' + "".join(letter if letter.isprintable() else "\ufffd" for letter in start) + '"'


def listed(words: Iterable[str], last_link: str = "and") -> str:
    """a, b and c."""
    *others, last = words
    return f"{', '.join(others)} {last_link} {last}" if others else last


def _with_plain_floats(value: Any) -> Any:
    """msgspec takes no typed fraction, so each is checked as its float…"""
    if isinstance(value, tuple):
        return tuple(map(_with_plain_floats, value))
    return float(value) if isinstance(value, float) else value


def _with_fractions(value: Any, given: Any) -> Any:
    """…and then put back, so that it stays exact."""
    if type(value) is tuple and isinstance(given, tuple):
        return tuple(map(_with_fractions, value, given))
    return given if isinstance(value, float) and hasattr(given, "exact") else value


def _sentence(fault: str, place: str) -> str:
    """msgspec's complaint in ordinary words."""
    subject = quoted(place) if place else "it"
    if found := re.match(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        return f"{subject} has an unknown key {quoted(found[1])}"
    if found := re.match(r"Object missing required field `(.*)`", fault):
        return f"{subject} has no {quoted(found[1])}"
    if found := re.match(r"Invalid (?:enum )?value '?(.*?)'?$", fault, re.DOTALL):
        return f"{subject} cannot be {quoted(found[1])}"
    if found := re.match(r"Expected `(str|array|object)` of (?:at \w+ )?length (?:([<>]=) )?(\d+)", fault):
        unit = "characters" if found[1] == "str" else "entries"
        return f"{subject} must have {_BOUNDS[found[2]]}{found[3]} {unit}"
    if found := re.match(r"Expected `\w+` ([<>]=?) (\S+)", fault):
        return f"{subject} must be {_BOUNDS[found[1]]}{found[2].removesuffix('.0')}"
    if found := re.match(r"Expected `([^`]*)`, got", fault):
        kinds = [_KINDS[kind] for kind in found[1].split(" | ") if kind in _KINDS]
        return f"{subject} must be {listed(kinds or ['of another kind'], 'or')}"
    return f"{subject} is not one of the values allowed there"
