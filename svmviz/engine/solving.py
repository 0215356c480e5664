"""Solving a scene within the time that a request has."""

import time
from dataclasses import replace
from functools import partial

from svmviz.engine.memory import Memory
from svmviz.engine.pace import Pace
from svmviz.engine.shared import shared
from svmviz.model.scene import Scene
from svmviz.solver import TIME_LIMIT, Hint, Solution, certify, with_bounds
from svmviz.solver.deadline import Deadline
from svmviz.solver.finish import FOR_SIGN_OF_B

SETTLES_AT_ONCE = 64  # points; a larger scene shows a gesture's frame first
SHARED_UP_TO, SHARED_SECONDS = 1200, 0.2  # the most that one user may ask of the thread that all share
GESTURE_SECONDS = 1.0


def solve_in_time(scene: Scene, slot: str, memory: Memory, pace: Pace, with_values: bool = True) -> Solution:
    """The scene's solution, from memory if it is there. Raises TooSlow if it would hold others up."""
    last, was_settled = memory.solutions.get(slot, (None, False))
    is_known = last is not None and last.scene.problem == scene.problem and (was_settled or not pace.settled)
    if last and is_known and (last.has_bounds or not with_values):
        return replace(last, scene=scene)
    if memory.slow_solves > 1 or scene.n > (SETTLES_AT_ONCE if pace.settled else SHARED_UP_TO):
        pace.take_time()
    start = time.monotonic()
    if last and is_known:
        solution = replace(last, scene=scene)
    else:
        solution = _proved(scene, pace, last.hint if last else None)
    if with_values:
        solution = with_bounds(solution, time_limit(pace))
    was_slow = time.monotonic() - start > SHARED_SECONDS / 2
    if not pace.settled or scene.n <= SETTLES_AT_ONCE:
        memory.slow_solves = memory.slow_solves + 1 if was_slow else 0
    if was_slow and (not solution.certified or (with_values and solution.solver_is_off)):
        pace.take_time()
    memory.solutions[slot] = solution, pace.settled or (is_known and was_settled)
    return solution


def _proved(scene: Scene, pace: Pace, hint: Hint | None) -> Solution:
    prove = partial(certify, scene, time_limit(pace), hurry=not pace.settled, hint=hint)
    if not pace.settled or scene.n > SETTLES_AT_ONCE:
        return prove()
    # The finish first gives something up after this share of its time. A later answer may lack it.
    unhurried = Deadline(time_limit(pace)).share(FOR_SIGN_OF_B)
    solution = shared(scene.problem, prove, lambda found: found.certified and not unhurried.passed)
    return replace(solution, scene=scene)


def time_limit(pace: Pace) -> float:
    """The seconds that the finish may take, and cvxpy as many again."""
    if not pace.alone:
        return SHARED_SECONDS
    return TIME_LIMIT if pace.settled else GESTURE_SECONDS
