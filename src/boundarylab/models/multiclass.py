"""One-vs-all and one-vs-one around any binary learner."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from boundarylab.arrays import Floats, Ints
from boundarylab.models.classifier import Classifier, Link, Rule, sides_for
from boundarylab.models.design import Design
from boundarylab.models.features import FeatureMap
from boundarylab.models.model import Evidence, Problem, Step
from boundarylab.models.scorers import LinearScorer, Scorer
from boundarylab.models.settings import Settings
from boundarylab.solvers.driver import Ending, Outcome, Run
from boundarylab.solvers.jobs import checkpoint


@dataclass(frozen=True, eq=False)
class BinaryTask:
    """The points `rows` (n,) of `problem`, with features `phi` (n, d) and labels `y` (n,) of ±1.

    `names` are the (negative, positive) sides. `warm` is an earlier (w, b) as (d + 1,), `start` a chosen
    one, and `warm_evidence` the earlier evidence, indexed by this task's own points. The fit has
    `parts` tasks in all.
    """

    problem: Problem
    rows: Ints
    features: FeatureMap
    all_phi: Callable[[], Floats]
    y: Floats
    names: tuple[str, str]
    warm: Floats | None = None
    warm_evidence: Evidence | None = None
    start: Floats | None = None
    parts: int = 1

    @cached_property
    def xy(self) -> Floats:
        return self._own(self.problem.xy)

    @cached_property
    def phi(self) -> Floats:
        """Made on first use: the copies for every pair of a large problem would fill the memory."""
        return self._own(self.all_phi())

    def design(self) -> Design:
        return Design.of(self.features, self.xy, self.parts)

    def _own(self, array: Floats) -> Floats:
        return array if len(self.rows) == len(array) else array.take(self.rows, axis=0)

    def scorer(self, theta: Floats) -> LinearScorer:
        """θ = (w, b) as (d + 1,) -> its score function."""
        return LinearScorer(self.features, theta[None, :-1], theta[-1:])


@dataclass(frozen=True, eq=False)
class BinaryStep:
    """One iterate of one part. The evidence's indices count the task's own points."""

    scorer: Scorer
    objective: float | None
    passes: float = 0.0
    evidence: Evidence = field(default_factory=Evidence)
    silent: bool = False


Learner: TypeAlias = Callable[[BinaryTask, Settings], Run[BinaryStep]]


def rule_for(settings: Settings, n_classes: int) -> Rule:
    if "multiclass" not in settings:
        return Rule.ARGMAX
    if n_classes == 2:
        return Rule.SIGN
    return Rule.OVA if settings["multiclass"] == "ova" else Rule.OVO


def side_name(side: tuple[int, int | None], class_names: Sequence[str]) -> str:
    positive, negative = side
    if negative is None:
        return f"{class_names[positive]} vs rest"
    return f"{class_names[negative]} vs {class_names[positive]}"


def binary_tasks(problem: Problem, settings: Settings) -> list[BinaryTask]:
    features = FeatureMap.for_data(problem.xy, settings)
    all_phi, names = cache(lambda: features(problem.xy)), problem.class_names
    chosen = problem.start is not None and problem.n_classes == 2 and features.degree == 1
    everyone = np.arange(len(problem.y))
    sides = sides_for(rule_for(settings, len(names)), len(names))
    tasks = []
    for index, (positive, negative) in enumerate(sides):
        checkpoint()
        is_positive = problem.y == positive
        rows = everyone if negative is None else np.flatnonzero(is_positive | (problem.y == negative))
        warm, warm_evidence = _warm_part(problem.warm, index, rows)
        tasks.append(
            BinaryTask(
                problem,
                rows,
                features,
                all_phi,
                np.where(is_positive[rows], 1.0, -1.0),
                ("the rest" if negative is None else names[negative], names[positive]),
                warm,
                warm_evidence,
                np.array(problem.start) if chosen else None,
                len(sides),
            )
        )
    return tasks


def _warm_part(step: Step | None, index: int, rows: Ints) -> tuple[Floats | None, Evidence | None]:
    if step is None or index in step.classifier.silent:
        return None, None
    scorer, evidence = step.classifier.scorer, step.evidence[index]
    theta = np.append(scorer.weights[index], scorer.bias[index]) if isinstance(scorer, LinearScorer) else None
    if len(evidence.support):
        evidence = replace(evidence, support=np.searchsorted(rows, evidence.support))
    return theta, evidence


def _in_problem_indices(evidence: Evidence, rows: Ints) -> Evidence:
    return replace(
        evidence,
        support=rows[evidence.support],
        corrected=None if evidence.corrected is None else int(rows[evidence.corrected]),
        batch=None if evidence.batch is None else rows[evidence.batch],
    )


class _Ensemble:
    """The binary parts of one fit, advanced in lockstep so that the timeline shows them all forming."""

    def __init__(self, learner: Learner, link: Link, problem: Problem, settings: Settings) -> None:
        self.link, self.problem = link, problem
        self.rule = rule_for(settings, problem.n_classes)
        self.tasks = binary_tasks(problem, settings)
        self.runs = []
        for task in self.tasks:
            checkpoint()
            self.runs.append(learner(task, settings))
        self.endings: dict[int, Ending] = {}
        # A finished part keeps its state, so its description is kept too.
        self.described: dict[int, tuple[Any, BinaryStep]] = {}

    def iterates(self) -> Generator[tuple[Any, ...], None, Ending]:
        states: list[Any] = [None] * len(self.runs)
        while True:
            for index, run in enumerate(self.runs):
                if index not in self.endings:
                    checkpoint()
                    try:
                        states[index] = next(run.iterates)
                    except StopIteration as end:
                        self.endings[index] = end.value
            if len(self.endings) == len(self.runs):
                return self.ending(states)
            yield tuple(states)

    def describe(self, states: Sequence[Any]) -> Step:
        for index, state in enumerate(states):
            if index not in self.described or self.described[index][0] is not state:
                part = self.runs[index].describe(state)
                evidence = _in_problem_indices(part.evidence, self.tasks[index].rows)
                self.described[index] = state, replace(part, evidence=evidence)
        parts = [part for _, part in self.described.values()]
        scorer = (
            parts[0].scorer if len(parts) == 1 else parts[0].scorer.stacked([part.scorer for part in parts])
        )
        silent = tuple(index for index, part in enumerate(parts) if part.silent)
        objectives = [part.objective for part in parts if part.objective is not None]
        return Step(
            Classifier(scorer, self.rule, self.problem.n_classes, self.link, silent),
            sum(objectives) if len(objectives) == len(parts) else None,
            max(part.passes for part in parts),
            tuple(part.evidence for part in parts),
        )

    def ending(self, states: Sequence[Any]) -> Ending:
        """The worst of the parts' endings, naming the parts that it concerns."""
        endings = [self.endings.get(i) or run.at_limit(states[i]) for i, run in enumerate(self.runs)]
        worst = max(endings, key=lambda ending: ending.outcome.severity)
        if len(endings) == 1:
            return worst
        if worst.outcome is Outcome.CONVERGED:
            return Ending(worst.outcome, f"All {len(endings)} binary classifiers have converged.")
        sides = sides_for(self.rule, self.problem.n_classes)
        names = [
            side_name(side, self.problem.class_names)
            for side, ending in zip(sides, endings, strict=True)
            if ending == worst or ending.outcome is worst.outcome is Outcome.NOT_SEPARABLE
        ]
        listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
        return Ending(worst.outcome, f"{listed}: {worst.message[0].lower()}{worst.message[1:]}")


def _start(learner: Learner, link: Link, problem: Problem, settings: Settings) -> Run[Step]:
    ensemble = _Ensemble(learner, link, problem, settings)
    return Run(
        ensemble.iterates(), ensemble.describe, ensemble.ending, max(run.budget for run in ensemble.runs)
    )


def wrap(learner: Learner, link: Link = Link.NONE) -> Callable[[Problem, Settings], Run[Step]]:
    """A model's `start` from a binary learner, whose messages must not begin with a name."""
    return partial(_start, learner, link)
