"""Whether the features can share one scale."""

import numpy as np

from boundarylab.base.arrays import Floats

# Past this ratio, equal axis scales squash the points into a strip.
_RATIO = 8


def scales_differ(X: Floats) -> bool:
    """Whether one feature of `X` (n, d) spreads far more widely than another. Constant ones do not count."""
    X = np.asfortranarray(X)  # numpy is slow across short rows
    if len(X) < 2 or not (varies := np.ptp(X, axis=0) > 0).any():
        return False
    spreads = X.std(axis=0)[varies]
    return bool(spreads.max() > _RATIO * spreads.min())
