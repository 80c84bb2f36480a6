"""The one loop that runs every solver: it owns the iteration cap, stopping and thinning."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from boundarylab.base.jobs import Cancelled, checkpoint, keep_freed_memory

StepT = TypeVar("StepT")
OtherT = TypeVar("OtherT")

# Every early iterate is kept; later ones when the count has grown by this ratio. A million
# iterations leave about 500 steps.
KEEP_ALL_UP_TO = 200
THINNING_RATIO = 1.03


class Outcome(StrEnum):
    """Why a fit ended, best first."""

    CONVERGED = "converged"
    ITERATION_LIMIT = "iteration_limit"
    NO_FINITE_OPTIMUM = "no_finite_optimum"
    DIVERGED = "diverged"
    NOT_SEPARABLE = "not_separable"

    @property
    def severity(self) -> int:
        return _BEST_FIRST.index(self)


_BEST_FIRST = tuple(Outcome)


@dataclass(frozen=True)
class Ending:
    """An outcome, and one sentence for a student: what happened and what to try."""

    outcome: Outcome
    message: str


@dataclass(frozen=True)
class Run(Generic[StepT]):
    """A solver that is ready to go.

    `iterates` yields the starting state and then one cheap state an iteration, never a reused
    buffer, and returns why it ended. `describe` turns a state into a step; it is called only for
    the states that are kept. `at_limit` judges the last state when the budget runs out.
    """

    iterates: Generator[Any, None, Ending]
    describe: Callable[[Any], StepT]
    at_limit: Callable[[Any], Ending]
    budget: int

    def map(self, convert: Callable[[StepT], OtherT]) -> "Run[OtherT]":
        """The same run, with each description passed through `convert`."""
        return Run(self.iterates, lambda state: convert(self.describe(state)), self.at_limit, self.budget)


def finished(steps: Sequence[StepT], ending: Ending) -> Run[StepT]:
    """The run of a fit that needs no iteration."""

    def iterates() -> Generator[StepT, None, Ending]:
        yield from steps
        return ending

    return Run(iterates(), lambda step: step, lambda step: ending, len(steps))


@dataclass(frozen=True, eq=False)
class Trace(Generic[StepT]):
    """The kept `steps` and their iteration numbers; the last is the result."""

    steps: tuple[StepT, ...]
    iterations: tuple[int, ...]
    ending: Ending
    budget: int
    stopped: bool = False


def _stopped_after(count: int) -> Ending:
    return Ending(Outcome.ITERATION_LIMIT, f"Stopped after {count:,} steps, before the fit had finished.")


def drive(run: Run[StepT], max_iter: int | None = None, history: bool = True) -> Trace[StepT]:
    """Run to the end. A cancelled run gives its last iterate, or raises Cancelled if it has none."""
    keep_freed_memory()
    budget = run.budget if max_iter is None else max_iter
    kept: dict[int, StepT] = {}
    state, count, next_kept, stopped = next(run.iterates), 0, 0, False
    try:
        while True:
            checkpoint(count)
            if history and count >= next_kept:
                kept[count] = run.describe(state)
                next_kept = count + 1 if count < KEEP_ALL_UP_TO else int(count * THINNING_RATIO)
            # Asking once more tells a run that ends on its last allowed step from one that is cut off.
            following = next(run.iterates)
            if count == budget:
                ending = run.at_limit(state)
                break
            state, count = following, count + 1
    except StopIteration as end:
        ending = end.value
    except Cancelled:
        stopped, ending = True, _stopped_after(count)
    if count not in kept:
        try:
            kept[count] = run.describe(state)
        except Cancelled:
            # Describing can be long work too; the last kept step is at most 3% earlier.
            if not kept:
                raise
            stopped, ending = True, _stopped_after(max(kept))
    return Trace(tuple(kept.values()), tuple(kept), ending, budget, stopped)
