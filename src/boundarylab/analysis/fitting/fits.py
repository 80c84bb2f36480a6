"""From a scene's points and one panel to a fit."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from boundarylab.base.arrays import Bools, Ints, read_only
from boundarylab.base.errors import InputError
from boundarylab.data.points import Points
from boundarylab.data.split import held_out
from boundarylab.learning.classifier import Classifier
from boundarylab.learning.model import Problem, Step
from boundarylab.learning.settings import Value
from boundarylab.learning.threshold import THRESHOLD
from boundarylab.scene.panels import Spec, present_classes, spec_of
from boundarylab.scene.scene import Panel, Scene
from boundarylab.solvers.driver import Trace


@dataclass(frozen=True, eq=False)
class Sample:
    """The points as a fit sees them: class numbers `y` (n,) index `class_ids`; `held` (n,) are not fitted."""

    points: Points
    class_ids: tuple[int, ...]
    class_names: tuple[str, ...]
    y: Ints
    held: Bools

    @classmethod
    def of(cls, scene: Scene) -> "Sample":
        classes = present_classes(scene)
        ids = [each.id for each in classes]
        numbers = np.zeros(max(ids, default=0) + 1, dtype=np.intp)
        numbers[ids] = np.arange(len(ids))
        held = held_out(scene.points, scene.test_fraction, scene.split_seed)
        return cls(
            scene.points,
            tuple(ids),
            tuple(each.name for each in classes),
            read_only(numbers[scene.points.labels]),
            held,
        )

    @cached_property
    def train(self) -> Ints:
        """The fitted points' indices in the scene. A step's evidence counts along this array."""
        return np.flatnonzero(~self.held)

    def problem(self, start: tuple[float, float, float] | None = None) -> Problem:
        X, y = self.points.X, self.y
        if self.held.any():
            X, y = X.take(self.train, axis=0), y[self.train]
        weights = self.points.weights[self.train] if self.points.is_weighted else None
        return Problem(X, y, self.class_names, start=start, weights=weights)


@dataclass(frozen=True, eq=False)
class Fit:
    """A `draft` was made during a drag: it has no history and may have started warm.

    The `trace` is what was learned. `result` and `step_at` add the panel's threshold to its steps.
    """

    panel: Panel
    spec: Spec
    sample: Sample
    trace: Trace[Step]
    draft: bool = False
    _shifted: dict[Step, Step] = field(default_factory=dict, init=False, repr=False)

    @property
    def threshold(self) -> float | None:
        return threshold_of(self.spec)

    @property
    def result(self) -> Step:
        return self.step_at(None)

    @property
    def classifier(self) -> Classifier:
        return self.result.classifier

    def index_at(self, iteration: int | None) -> int:
        """The place in the trace of the last kept step up to `iteration`; None is the end."""
        kept = self.trace.iterations
        return len(kept) - 1 if iteration is None else max(bisect_right(kept, iteration) - 1, 0)

    def step_at(self, iteration: int | None) -> Step:
        step = self.trace.steps[self.index_at(iteration)]
        if self.threshold is None:
            return step
        # Kept, since steps and classifiers are told apart by identity.
        shifted = replace(step, classifier=step.classifier.at_threshold(self.threshold))
        return self._shifted.setdefault(step, shifted)

    def unshifted_at(self, iteration: int | None) -> Classifier:
        """The classifier with the model's own rule."""
        return self.trace.steps[self.index_at(iteration)].classifier


@dataclass(frozen=True)
class NoFit:
    """Why there is nothing to show; the message is empty if no model was asked for."""

    message: str = ""


def threshold_of(spec: Spec) -> float | None:
    """While there are more than two classes, a threshold lies idle."""
    return spec.settings.get(THRESHOLD) if spec.n_classes == 2 else None


def decided(fit: Fit | NoFit, panel: Panel) -> Fit | NoFit:
    """The same fit at the threshold of a panel that has the same `fit_key`."""
    threshold = panel.settings.get(THRESHOLD)
    if isinstance(fit, NoFit) or threshold == fit.panel.settings.get(THRESHOLD):
        return fit
    return replace(
        fit, panel=panel, spec=replace(fit.spec, settings={**fit.spec.settings, THRESHOLD: threshold})
    )


def learning_settings(panel: Panel) -> dict[str, Value]:
    return {name: value for name, value in panel.settings.items() if name != THRESHOLD}


def fit_key(scene: Scene, panel: Panel) -> tuple[object, ...]:
    """Equal keys give equal fits, but for their thresholds: see `decided`."""
    names = [(each.id, each.name) for each in scene.classes]
    return (
        scene.points,
        names,
        scene.test_fraction,
        scene.split_seed,
        panel.model,
        learning_settings(panel),
        panel.start,
    )


def _warmed(problem: Problem, spec: Spec, sample: Sample, earlier: Fit | NoFit | None) -> Problem:
    """The problem with the `earlier` result to start from, if points have moved and nothing else changed."""
    if not (
        isinstance(earlier, Fit)
        and earlier.spec == spec
        and earlier.panel.start == problem.start
        and earlier.sample.points.n_features == sample.points.n_features
        and np.array_equal(earlier.sample.y, sample.y)
        and np.array_equal(earlier.sample.held, sample.held)
    ):
        return problem
    moved = np.flatnonzero(earlier.sample.points.X != sample.points.X) // sample.points.n_features
    unmoved = frozenset(range(spec.n_classes)).difference(sample.y[moved].tolist())
    return replace(problem, warm=earlier.result, unmoved=unmoved)


def fit_panel(
    scene: Scene,
    panel: Panel,
    *,
    history: bool = True,
    draft: bool = False,
    earlier: Fit | NoFit | None = None,
) -> Fit | NoFit:
    """Fit, or say in a sentence why not. Only a draft starts from the `earlier` fit."""
    spec, sample = spec_of(scene, panel), Sample.of(scene)
    if not len(scene.points):
        return NoFit("There are no points yet; a boundary needs points of two classes.")
    if spec is None:
        return NoFit()
    if spec.n_classes < 2:
        return NoFit(
            f"All points are of the class “{sample.class_names[0]}”; a boundary needs a second class."
        )
    problem = _warmed(sample.problem(panel.start), spec, sample, earlier if draft else None)
    held = sample.points.X[sample.held]
    try:
        trace = spec.model.train(problem, spec.settings, history and not draft)
        answered = trace.steps[-1].classifier.answers(held)
    except InputError as refusal:
        return NoFit(str(refusal))
    if not answered.all():
        return NoFit(f"The model gives no answer for the held-out point {held[answered.argmin()].tolist()}.")
    return Fit(panel, spec, sample, trace, draft)
