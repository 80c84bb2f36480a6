"""Sums over K classes in which nothing is found as 1 − p.

That would lose the small losses which decide a nearly separable fit. Tables are (n, K), and are stored
class by class, because numpy is slow across short rows.
"""

import numpy as np

from boundarylab.base.arrays import Bools, Floats, Ints


def class_scores(x: Floats, theta: Floats) -> Floats:
    """X·Θᵀ (n, K), for X (n, p) and Θ (K, p)."""
    return (theta @ x.T).T


def one_hot(y: Ints, n_classes: int) -> Bools:
    return np.asarray(np.arange(n_classes)[:, None] == y).T


class Probabilities:
    """P = softmax(logits) (n, K), for points of the classes y (n,). Row i of Y is 1 at yᵢ and 0 elsewhere."""

    def __init__(self, logits: Floats, y: Ints) -> None:
        # Stored as numbers, because numpy is slow to mix those with truth values.
        self._own = one_hot(y, logits.shape[1]).astype(float)
        self._shifted = logits - logits.max(axis=1, keepdims=True)
        self._powers = np.exp(self._shifted)
        self.p: Floats = self._powers / self._powers.sum(axis=1, keepdims=True)

    def cross_entropy(self) -> Floats:
        """−log P[i, yᵢ], (n,)."""
        excess = (self._powers - self._own).sum(axis=1)
        return np.asarray(np.log1p(excess) - (self._shifted * self._own).sum(axis=1))

    def minus_one_hot(self) -> Floats:
        """P − Y."""
        wrong = self.p * (1 - self._own)
        return np.asarray(wrong - self._own * wrong.sum(axis=1, keepdims=True))


def one_minus(p: Floats) -> Floats:
    """1 − P, as the sum of the other classes' probabilities."""
    return class_scores(p, 1 - np.eye(p.shape[1]))


def class_blocks(x: Floats, c: Floats, p: Floats) -> Floats:
    """The (K·p, K·p) matrix whose block (k, j) is −Σᵢ cᵢ·Pᵢₖ·Pᵢⱼ·xᵢ·xᵢᵀ, and whose rows of blocks sum to 0.

    For probabilities, that makes block (k, k) equal to Σᵢ cᵢ·Pᵢₖ·(1 − Pᵢₖ)·xᵢ·xᵢᵀ.
    """
    n_classes, size = p.shape[1], x.shape[1]
    spread = ((np.sqrt(c) * p.T)[:, None] * x.T).reshape(n_classes * size, -1)
    matrix: Floats = -(spread @ spread.T)
    blocks, k = matrix.reshape(n_classes, size, n_classes, size), np.arange(n_classes)
    blocks[k, :, k] = 0
    blocks[k, :, k] = -blocks.sum(axis=2)
    return matrix
