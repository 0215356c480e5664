"""What svmviz accepts, and the error with which it refuses the rest."""

MAX_POINTS = 10_000
MAX_FILE_BYTES = 5_000_000
MAX_LINK_LENGTH = 8_000
MAX_COORDINATE = 1e9
MIN_PARAMETER, MAX_PARAMETER = 1e-12, 1e12  # for C, λ, γ and weights
MAX_DEGREE = 10
MAX_FRACTION_DIGITS = 100  # above the bar, and below it
MAX_FEATURES = 10
MAX_FEATURE_VALUE = 1e100  # so that the product of two features is still a float
MAX_FORMULA_LENGTH = 200
MAX_JSON_DEPTH = 16
MAX_NAME_LENGTH = 200


class InputError(ValueError):
    """Bad input. The message names the cause and is shown to the user as plain text."""


def check_range(name: str, value: float, low: float, high: float) -> None:
    """Refuse a value outside [low, high], and NaN."""
    if not low <= value <= high:
        raise InputError(f"{name} must be between {low:g} and {high:g}, not {value}.")


def check_file_size(size: int) -> None:
    """Refuse a file of more than MAX_FILE_BYTES."""
    if size > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
