"""Small phrases that many sentences share. All are labels of `svmviz.model.text`."""

from collections.abc import Iterable, Iterator

from svmviz.explain.numerals import decimal_numeral
from svmviz.model.checking import listed
from svmviz.model.parameters import PARAMETERS
from svmviz.model.scene import Model
from svmviz.model.text import Number, decimal, number

NAMED_UP_TO = 6  # points; more numbers than this hide the sentence that they are in


def vector(values: Iterable[Number], digits: int = 4) -> str:
    """(1, −1/2)."""
    return f"({', '.join(number(x, digits) for x in values)})"


def points_named(indices: Iterable[int], up_to: int = NAMED_UP_TO) -> str:
    """no point, point 2, or points 1 and 3. The indices count from 0, and a reader from 1."""
    numbers = [str(i + 1) for i in sorted(indices)]
    if len(numbers) > up_to:
        numbers[up_to:] = [f"{len(numbers) - up_to:,} more"]
    return f"{'points' if len(numbers) > 1 else 'point'} {listed(numbers)}" if numbers else "no point"


def settings(model: Model, names: Iterable[str]) -> str:
    """These parameters with their values: C = 1 and ε = 0.5."""
    values = {PARAMETERS[name].symbol: decimal_numeral(decimal(model.parameters[name])) for name in names}
    return listed(f"${symbol} {value.stated}$" for symbol, value in values.items())


def traits(model: Model) -> Iterator[str]:
    """What the model has, besides its kernel and its weights."""
    form = model.definition
    yield f"{form.title} at {settings(model, form.parameters)}" if form.parameters else form.title
    if model.is_squared:
        yield "squared slack"
    if model.b_is_penalised:
        yield "a penalised offset $b$"
    elif form.takes_offset:
        yield "an offset $b$" if model.has_b else "no offset"
