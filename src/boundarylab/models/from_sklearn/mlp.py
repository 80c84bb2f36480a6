"""scikit-learn's multi-layer perceptron, shown epoch by epoch."""

import copy
import math
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from boundarylab.base.arrays import Floats
from boundarylab.base.jobs import checkpoint
from boundarylab.learning.external import EstimatorScorer, by_shares, first_of_ties, from_sklearn, quietly
from boundarylab.learning.insides import Network
from boundarylab.learning.model import Model, Problem, Step
from boundarylab.learning.recipe import Recipe
from boundarylab.learning.settings import CLASS_WEIGHT, MAX_ITER, SEED, STANDARDIZE, Setting, Settings
from boundarylab.learning.weighting import loss_weights
from boundarylab.solvers.driver import Ending, Outcome, Run, Trace

BUDGET = 1000
# scikit-learn's 0.001 suits many features; in the plane it would barely leave its start in 200 epochs.
LEARNING_RATE = 0.03
POINTS_AT_ONCE = 4000
# scikit-learn's rule: stop when the mean loss has not fallen by this much for this many epochs.
TOLERANCE, PATIENCE = 1e-4, 10

# Inputs beyond this saturate the units, and training stalls near its start.
LARGEST_INPUT = 50


@dataclass(frozen=True, eq=False)
class NetworkScorer(EstimatorScorer):
    layers: Network | None = None

    def network(self) -> Network | None:
        return self.layers


def _sizes(settings: Settings) -> tuple[int, ...]:
    count: int = settings["hidden_layers"]
    return (settings["hidden_units"],) * count


def _stopped(losses: list[float], z: Floats) -> Ending:
    """The rule is about progress in one epoch. A small loss can meet it while it still falls steadily."""
    before, last = losses[-PATIENCE - 2], losses[-1]
    reason = (
        f"Stopped by scikit-learn's rule: for {PATIENCE + 1} epochs, none lowered the best mean loss "
        f"by {TOLERANCE:g}."
    )
    if last < before:
        reason += f" Over those epochs the loss still fell by {100 * (1 - last / before):.2g}%."
    if np.abs(z).max() < LARGEST_INPUT:
        advice = "The loss is not convex, so another seed may end elsewhere."
    else:
        advice = "A network learns poorly on such large numbers; standardize them."
    return Ending(Outcome.CONVERGED, f"{reason} {advice}")


def _snapshot(network: Any) -> Any:
    """Training changes the weights in place."""
    frozen = copy.copy(network)
    frozen.coefs_, frozen.intercepts_ = copy.deepcopy((network.coefs_, network.intercepts_))
    return frozen


def _start(problem: Problem, settings: Settings) -> Run[Step]:
    """Always cold: a warm start would settle in another minimum than the picture at rest."""
    features, n, n_classes = problem.features(settings), len(problem.y), problem.n_classes
    c = loss_weights(problem, settings)
    z, classes = features.scale(problem.X), np.arange(n_classes)
    random = np.random.RandomState(settings["seed"])
    network = from_sklearn("neural_network", "MLPClassifier")(
        _sizes(settings),
        settings["activation"],
        alpha=settings["alpha"],
        learning_rate_init=LEARNING_RATE,
        random_state=random,
    )

    def epoch() -> float:
        """Train on every point once, and give the mean loss on the way."""
        order, loss = np.arange(n) if n <= POINTS_AT_ONCE else random.permutation(n), 0.0
        for first in range(0, n, POINTS_AT_ONCE):
            checkpoint()
            rows = order[first : first + POINTS_AT_ONCE]
            quietly(partial(network.partial_fit, z[rows], problem.y[rows], c[rows], classes=classes))
            loss += network.loss_ * c[rows].sum() / c.sum()
        return loss

    def iterates() -> Generator[tuple[Any, int, float], None, Ending]:
        yield None, 0, math.log(n_classes)
        best, idle, losses = math.inf, 0, []
        while idle <= PATIENCE:
            losses.append(loss := epoch())
            yield _snapshot(network), len(losses), loss
            idle, best = idle + 1 if loss > best - TOLERANCE else 0, min(best, loss)
        return _stopped(losses, z)

    def describe(state: tuple[Any, int, float]) -> Step:
        trained, epochs, loss = state

        def shares(z: Floats) -> Floats:
            # Before the first epoch there is no network, and every class is as likely as another.
            if trained is None:
                return np.full((len(z), n_classes), 1 / n_classes)
            return first_of_ties(trained.predict_proba(z))

        rectified = settings["activation"] == "relu"
        layers = trained and Network(features, tuple(trained.coefs_), tuple(trained.intercepts_), rectified)
        scorer = NetworkScorer(shares, n_classes, features, chunk=POINTS_AT_ONCE, layers=layers)
        return Step(by_shares(scorer, n_classes), float(c.sum() * loss), epochs)

    advice = (
        "allow more steps" if settings["standardize"] else "standardize the coordinates or allow more steps"
    )
    unfinished = Ending(
        Outcome.ITERATION_LIMIT, f"The step limit came before the loss had settled; {advice}."
    )
    return Run(iterates(), describe, lambda state: unfinished, BUDGET)


_NETWORK = '''class Network(sklearn.neural_network.MLPClassifier):
    """Trained epoch by epoch, as in Boundary Lab."""

    def fit(self, X, y, sample_weight=None):
        for _ in range(self.max_iter):
            self.partial_fit(X, y, sample_weight, classes=np.unique(y))
        return self
'''


def _recipe(problem: Problem, settings: Settings, trace: Trace[Step]) -> Recipe:
    estimator = (
        f"Network({_sizes(settings)}, {settings['activation']!r}, alpha={settings['alpha']!r}, "
        f"learning_rate_init={LEARNING_RATE}, max_iter={trace.iterations[-1]}, "
        f"random_state=np.random.RandomState({settings['seed']}))"
    )
    caveat = "With so many points Boundary Lab draws its batches in another order."
    return Recipe(estimator, definitions=_NETWORK, caveat=caveat if len(problem.y) > POINTS_AT_ONCE else "")


MLP = Model(
    "mlp",
    "Neural network",
    "Learns its own features in hidden layers, and applies logistic or softmax regression to them.",
    (
        Setting(
            "hidden_units",
            "Hidden units",
            "The units in each hidden layer. Each one in the first adds a fold to the boundary.",
            "int",
            16,
            limits=(1, 500),
            slider=(1, 100),
            log=True,
        ),
        Setting(
            "hidden_layers",
            "Hidden layers",
            "Each further layer combines the shapes that the one before has learnt.",
            "int",
            1,
            limits=(1, 4),
            slider=(1, 4),
            in_title="hidden layers: {}",
        ),
        Setting(
            "activation",
            "Activation",
            "ReLU units build the boundary from straight pieces, tanh units from smooth ones.",
            "choice",
            "relu",
            choices=(("relu", "ReLU"), ("tanh", "tanh")),
        ),
        Setting(
            "alpha",
            "Penalty α",
            "The L2 penalty on the weights. A larger α gives a simpler boundary.",
            "float",
            1e-4,
            limits=(0, 1e6),
            slider=(1e-5, 100),
            log=True,
            in_title="α = {}",
            restrains=True,
        ),
        replace(
            STANDARDIZE,
            advanced=False,
            help="Give both coordinates mean 0 and deviation 1, which a network needs.",
        ),
        CLASS_WEIGHT,
        MAX_ITER,
        SEED,
    ),
    _start,
    traits={"probabilities", "sklearn", "weights", "network"},
    sweeps=("hidden_units", "alpha"),
    recipe=_recipe,
    idea="Neighbours, trees and networks",
    purpose="Any shape, from features that it learns itself.",
)
