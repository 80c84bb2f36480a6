"""The widest band between two classes: min ½‖w‖² with yᵢ·(w·φᵢ + b) ≥ 1."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

import numpy as np

from boundarylab.arrays import Floats, Ints
from boundarylab.geometry.hulls import extreme_points
from boundarylab.models.model import Evidence, MarginLoss, Model
from boundarylab.models.multiclass import BinaryStep, BinaryTask, wrap
from boundarylab.models.settings import FEATURE_SETTINGS, MAX_ITER, Setting, Settings, multiclass_setting
from boundarylab.solvers.barrier import central_path
from boundarylab.solvers.driver import Ending, Outcome, Run
from boundarylab.solvers.margins import BLURRED, TOLERANCE, Margins, blocks, penalty
from boundarylab.solvers.nearest_point import Corral, last_corral, nearest_points

_BUDGET = 20_000
# Qhull cannot be interrupted, so it gets a big class in pieces: as if each point were this many numbers.
_HULL_COST = 40

UNRESOLVED = Ending(
    Outcome.ITERATION_LIMIT,
    "At this scale rounding hides the optimum, so this is only the last step; standardize, or lower the degree.",
)
_CUT_SHORT = Ending(
    Outcome.ITERATION_LIMIT, "The step limit came before the widest margin; allow more steps."
)


@dataclass(frozen=True, eq=False)
class _State:
    """`theta` is None where there is no solution."""

    theta: Floats | None
    passes: float = 0.0
    evidence: Evidence = field(default_factory=Evidence)


def _learn(task: BinaryTask, settings: Settings) -> Run[BinaryStep]:
    margins = Margins(task.phi, task.y)

    def describe(state: _State) -> BinaryStep:
        if state.theta is None:
            return BinaryStep(task.scorer(np.zeros(margins.d + 1)), None, state.passes, silent=True)
        scorer = task.scorer(margins.from_zero(state.theta))
        return BinaryStep(scorer, penalty(state.theta), state.passes, state.evidence)

    if settings["solver"] == "hulls":
        return Run(_by_hulls(task, margins), describe, lambda state: _CUT_SHORT, _BUDGET)
    return Run(_by_barrier(task, margins, settings["barrier_t"]), describe, lambda state: _CUT_SHORT, _BUDGET)


def _by_hulls(task: BinaryTask, margins: Margins) -> Generator[_State, None, Ending]:
    vertices, start = _hull_vertices(task), _warm_corral(task)
    corrals = nearest_points(margins, vertices, start)
    latest: _State | None = None
    # Each corral is held back by one step, because the last is shown with all its support vectors.
    try:
        while True:
            corral = next(corrals)
            if latest is not None:
                yield latest
            latest = _State(corral.theta, corral.passes, _evidence(task, corral, np.sort(corral.members)))
    except StopIteration as end:
        solution: Corral | None = end.value
    if solution is None and start is not None:
        solution = last_corral(margins, vertices)
    if solution is not None and _is_sharp(task, margins, solution):
        state = _optimum(task, margins, solution)
        yield state
        return _converged(state)
    if latest is not None:
        yield latest
    if solution is None and not _separable_when_centred(task):
        yield _State(None, latest.passes if latest else 0.0)
        return _not_separable(task)
    if latest is None:
        yield _State(None)
    return UNRESOLVED


def _by_barrier(task: BinaryTask, margins: Margins, last_t: float | None) -> Generator[_State, None, Ending]:
    """The nearest points give the barrier its start, or prove that it has none, and are its path's limit."""
    solution = last_corral(margins, _hull_vertices(task))
    if solution is None:
        separable = _separable_when_centred(task)
        yield _State(None)
        return UNRESOLVED if separable else _not_separable(task)
    point = None
    for point in central_path(margins, solution.theta, last_t):
        yield _State(point.theta, point.passes, Evidence(barrier_t=point.t))
    sharp = _is_sharp(task, margins, solution)
    if last_t is not None and point is not None:
        if point.t < last_t or not sharp:
            return UNRESOLVED
        return Ending(
            Outcome.CONVERGED,
            f"This is the barrier’s optimum for t = {last_t:g}; a larger t comes nearer to the widest margin.",
        )
    state = _optimum(task, margins, solution)
    if point is not None:
        state = _State(state.theta, point.passes + 1, replace(state.evidence, barrier_t=point.t))
    yield state
    return _converged(state) if sharp and last_t is None else UNRESOLVED


def _hull_vertices(task: BinaryTask) -> Ints | None:
    """In the plane, the only points that can matter. A hull of lifted points would be huge."""
    if task.features.degree > 1:
        return None
    classes = np.flatnonzero(task.y > 0), np.flatnonzero(task.y < 0)
    pieces = (members[rows] for members in classes for rows in blocks(len(members), _HULL_COST))
    return np.concatenate([piece[extreme_points(task.phi.take(piece, axis=0))] for piece in pieces])


def _warm_corral(task: BinaryTask) -> tuple[Ints, Floats] | None:
    evidence = task.warm_evidence
    if evidence is None or evidence.alpha is None or task.features.degree == 1:
        return None
    used = evidence.alpha > 0
    return (evidence.support[used], 2 * evidence.alpha[used] / evidence.alpha.sum()) if used.any() else None


def _evidence(task: BinaryTask, corral: Corral, support: Ints) -> Evidence:
    """`support` is sorted and holds the corral; its other points have α = 0."""
    alpha = np.zeros(len(support))
    alpha[np.searchsorted(support, corral.members)] = corral.alpha
    nearest = None
    if task.features.degree == 1:
        xy, y = task.problem.xy[task.rows[corral.members]], task.y[corral.members]
        nearest = xy[0] + (np.array([y < 0, y > 0]) * corral.weights) @ (xy - xy[0])
    return Evidence(support, alpha, np.zeros(len(support), dtype=bool), nearest)


def _optimum(task: BinaryTask, margins: Margins, corral: Corral) -> _State:
    theta = corral.theta
    blur = 4 * margins.rounding(theta, corral.members) + 2 * margins.graininess(theta)
    on_margin = margins.of(theta) <= 1 + TOLERANCE + min(blur, BLURRED)
    on_margin[corral.members] = True
    return _State(theta, corral.passes, _evidence(task, corral, np.flatnonzero(on_margin)))


def _is_sharp(task: BinaryTask, margins: Margins, corral: Corral) -> bool:
    """Whether rounding leaves the optimum certain. In the plane, two or three points fix it exactly."""
    return task.features.degree == 1 or margins.rounding(corral.theta, corral.members) < BLURRED


def _separable_when_centred(task: BinaryTask) -> bool:
    """A second opinion on lifted points. Moving the origin leaves the same curves to choose from, but
    their powers no longer cancel, so it shows gaps that rounding hid.
    """
    if task.features.degree == 1:
        return False
    xy = task.problem.xy[task.rows]
    (x, y), (width, height) = np.median(xy, axis=0), np.ptp(xy, axis=0)
    features = replace(task.features, standardized=True, mean=(x, y), deviation=(width or 1.0, height or 1.0))
    phi = np.empty(task.phi.shape)
    for rows in blocks(*phi.shape):
        phi[rows] = features(xy[rows])
    return last_corral(Margins(phi, task.y)) is not None


def _converged(state: _State) -> Ending:
    count = len(state.evidence.support)
    return Ending(Outcome.CONVERGED, f"This is the widest margin; it rests on {count:,} support vectors.")


def _not_separable(task: BinaryTask) -> Ending:
    degree = task.features.degree
    reason = (
        "The classes’ hulls touch or overlap, so no line separates them"
        if degree == 1
        else f"No curve of degree {degree} separates the classes"
    )
    return Ending(Outcome.NOT_SEPARABLE, f"{reason}; try the SVM, whose soft margin allows mistakes.")


def _formula(settings: Settings, n_classes: int) -> str:
    if settings["solver"] == "barrier":
        return r"\frac{1}{2}\|w\|^2 - \frac{1}{t}\sum_i \log(y_i (\score) - 1)"
    return r"\frac{1}{2}\|w\|^2 \quad \text{with every} \quad y_i (\score) \geq 1"


def _hard_loss(margins: Floats) -> Floats:
    return np.where(margins >= 1 - TOLERANCE, 0.0, np.inf)


MAX_MARGIN = Model(
    "max-margin",
    "Max-margin",
    "The boundary that stays as far as possible from both classes. It needs classes that do not overlap.",
    (
        Setting(
            "solver",
            "Solver",
            "Find the nearest points of the two hulls, or follow the log barrier as it hardens.",
            "choice",
            "hulls",
            choices=(("hulls", "nearest points"), ("barrier", "log barrier")),
        ),
        Setting(
            "barrier_t",
            "Stop at t",
            "Each point pushes the boundary away by −(1/t)·log(slack). As t grows, only the nearest still push.",
            "float",
            None,
            limits=(1e-12, 1e18),
            slider=(1e-2, 1e6),
            log=True,
            automatic="auto",
            applies=lambda settings, n_classes: settings["solver"] == "barrier",
        ),
        *FEATURE_SETTINGS,
        multiclass_setting("ovo"),
        MAX_ITER,
    ),
    wrap(_learn),
    frozenset({"binary", "linear", "margins"}),
    _formula,
    lambda settings: MarginLoss(_hard_loss, 1.0),
)
