import numpy as np
import pytest
import shapely

from boundarylab.geometry.hulls import extreme_points

SQUARE = np.array([[0, 0], [4, 0], [4, 4], [0, 4], [2, 2], [2, 0], [1, 3]], dtype=float)


@pytest.mark.parametrize("seed", range(5))
def test_vertices_are_the_hull_counter_clockwise(seed):
    xy = np.random.default_rng(seed).normal(size=(60, 2))
    polygon = shapely.Polygon(xy[extreme_points(xy)])
    assert polygon.exterior.is_ccw
    assert polygon.equals(shapely.MultiPoint(xy).convex_hull)


@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (1e-6, 0), (1e9, 0), (1, 1e9), ((1e-9, 1e9), 0), ((1e-3, 1), (0, -1e11))]
)
def test_scale_and_position_do_not_matter(scale, offset):
    assert sorted(extreme_points(SQUARE * scale + offset)) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("xy", "expected"),
    [
        ([], []),
        ([[1, 2]], [0]),
        ([[1, 2]] * 4, [0]),
        ([[1, 2], [0, 5]], [0, 1]),
        ([[1, 1], [1, 5], [1, 0]], [1, 2]),
        ([[0.2, 0.6], [0.1, 0.3], [0.7, 2.1], [0.3, 0.9]], [1, 2]),
    ],
)
def test_flat_hulls(xy, expected):
    assert sorted(extreme_points(np.array(xy, dtype=float).reshape(-1, 2))) == expected
