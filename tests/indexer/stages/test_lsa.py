import numpy as np
import pytest
from scipy.sparse import csc_array

from indexer.stages.lsa import _strongest_directions


@pytest.mark.parametrize("shape", [(300, 60), (60, 300), (8, 5)])
def test_the_strongest_directions_are_those_of_an_exact_svd(shape):
    random = np.random.default_rng(0)
    themes = random.normal(size=(shape[0], 3)) * [9, 6, 3] @ random.normal(size=(3, shape[1]))
    matrix = themes + random.normal(size=shape)
    directions, strengths = _strongest_directions(csc_array(matrix), 3)
    exact, exact_strengths, _ = np.linalg.svd(matrix)
    assert strengths == pytest.approx(exact_strengths[:3], rel=1e-3)
    assert abs(directions.T @ exact[:, :3]) == pytest.approx(np.eye(3), abs=1e-2)
