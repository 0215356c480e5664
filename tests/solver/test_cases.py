"""Scenes with known answers: textbook examples, course exercises, and scenes that break ordinary SVM code."""

import json
from pathlib import Path

import pytest

import svmviz
from tests.solver.checker import check
from tests.solver.expected import assert_matches

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("cases/*.json"))
    for case in json.loads(path.read_bytes())
]
BEYOND_FLOAT64 = {"hard_rbf_flat_alternating"}
KEYS = {"status", "primal", "dual", "gap", "objective", "objective_exact", "w", "b", "b_interval", "rho"}
KEYS |= {
    "rho_interval",
    "alpha",
    "slack",
    "cases",
    "alpha_varies",
    "on_margin",
    "common_point",
    "test_errors",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    solution = svmviz.solve(svmviz.Scene.from_json(json.dumps(case["scene"])))
    result = json.loads(json.dumps(solution.to_dict(), allow_nan=False))
    assert set(result) == KEYS
    assert_matches(result, case["expect"])
    check(solution)
    assert solution.solver_is_off == (case["name"] in BEYOND_FLOAT64)
    if case["expect"].get("objective") and not solution.solver_is_off:
        assert [result["primal"], result["dual"]] == pytest.approx([result["objective"]] * 2, rel=1e-7)
