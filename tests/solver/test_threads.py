from concurrent.futures import ThreadPoolExecutor

import pytest

from svmviz import Scene, solve
from svmviz.model.datasets import generate


@pytest.mark.slow
def test_threads_that_solve_scenes_of_one_shape_get_their_own_answers():
    scenes = [Scene.from_arrays(*generate("moons", 30, seed=seed), kernel="rbf") for seed in range(40)]
    with ThreadPoolExecutor(8) as pool:
        together = [solution.to_dict() for solution in pool.map(solve, scenes)]
    assert together == [solve(scene).to_dict() for scene in scenes]
