"""Stopping background work, and seeing how far it has come."""

import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Cancelled(Exception):
    """Raised at a checkpoint once the running job has been cancelled."""


@dataclass
class Job:
    """Shared between the thread that works and the thread that watches."""

    cancelled: bool = False
    iteration: int = 0

    def give_way(self) -> None:
        """Called at each checkpoint, for a job that shares the interpreter with a window."""


_current: ContextVar[Job | None] = ContextVar("job", default=None)


@cache
def keep_freed_memory() -> None:
    """glibc gives freed memory back to the system once it is twice the largest block freed so far.

    Each frame of a drag, or step of a fit, would then fault its arrays in afresh, for a third of its time.
    """
    np.empty(30_000_000, dtype=np.uint8)


@contextmanager
def running(job: Job) -> Iterator[None]:
    keep_freed_memory()
    token = _current.set(job)
    try:
        yield
    finally:
        _current.reset(token)


class _LimitedJob(Job):
    """It is cancelled with the job that it is part of, or at its deadline."""

    def __init__(self, seconds: float) -> None:
        self._outer, self._deadline = _current.get() or Job(), time.monotonic() + seconds

    @property
    def cancelled(self) -> bool:  # type: ignore[override]
        return self._outer.cancelled or time.monotonic() > self._deadline


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """Inside it, checkpoints raise Cancelled once the time is up."""
    return running(_LimitedJob(seconds))


def checkpoint(iteration: int | None = None) -> None:
    """Call this at least every tenth of a second in any long computation."""
    job = _current.get()
    if job is not None:
        if job.cancelled:
            raise Cancelled
        if iteration is not None:
            job.iteration = iteration
        job.give_way()


def stopping(items: Iterable[T]) -> Iterator[T]:
    """The items of a long loop of quick turns, with a checkpoint every so often."""
    remaining = iter(items)
    while batch := list(islice(remaining, 2_000)):
        checkpoint()
        yield from batch
