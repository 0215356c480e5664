"""Comparing a result with a case's expected keys."""

import pytest


def _near(value):
    if isinstance(value, list):
        return [_near(item) for item in value]
    return pytest.approx(value, rel=1e-7, abs=0) if isinstance(value, float) else value


def assert_matches(result, expect):
    for key, expected in expect.items():
        assert result[key] == _near(expected), key
