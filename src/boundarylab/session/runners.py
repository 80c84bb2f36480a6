"""Slow work, of which only the newest request matters. The front end decides when and where it runs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from boundarylab.base.errors import InputError
from boundarylab.base.jobs import Cancelled, Job, running
from boundarylab.session.broadcast import Broadcast

Result = TypeVar("Result")


@dataclass(frozen=True)
class Request:
    number: int
    task: Callable[[], Iterable[Any]]
    deliver: Callable[[Any], object]
    job: Job


class Runner:
    """Holds the newest request until `run_waiting` is called. The window's `Worker` calls it on a thread."""

    def __init__(self) -> None:
        self.finished_request = Broadcast[[]]()
        self._waiting: Request | None = None
        self._running: Request | None = None
        self._closed = False
        self._newest = self._answered = self._oldest_wanted = 0

    @property
    def busy(self) -> bool:
        return self._answered < self._newest

    @property
    def iteration(self) -> int:
        """How far the running solver has come."""
        request = self._running
        return request.job.iteration if request else 0

    def submit(
        self, task: Callable[[], Result], deliver: Callable[[Result], object], interrupt: bool = True
    ) -> None:
        """Without `interrupt` the running task may finish first, so a stream of requests shows results."""
        self.stream(lambda: [task()], deliver, interrupt)

    def stream(
        self,
        task: Callable[[], Iterable[Result]],
        deliver: Callable[[Result], object],
        interrupt: bool = True,
    ) -> None:
        """Deliver each result as the task yields it."""
        if not self._closed:
            if interrupt:
                self.drop()
            self._newest += 1
            self._hold(Request(self._newest, task, deliver, self._new_job()))

    def attempt(
        self, task: Callable[[], Result], done: Callable[[Result], object], refused: Callable[[str], object]
    ) -> None:
        """`done` gets the result, or `refused` the cause.

        An unexpected failure is refused too, so that nothing waits for ever, and is then raised as a fault.
        """

        def outcome() -> Iterator[Callable[[], object]]:
            try:
                result = task()
            except InputError as refusal:
                yield partial(refused, str(refusal))
            except BaseException as fault:
                if not isinstance(fault, Cancelled):
                    yield partial(refused, f"Something unexpected went wrong ({type(fault).__name__}).")
                raise
            else:
                yield partial(done, result)

        self.stream(outcome, lambda tell: tell())

    def stop(self) -> None:
        """Ask the tasks to end early. What they still return is delivered."""
        for request in (self._waiting, self._running):
            if request:
                request.job.cancelled = True

    def drop(self) -> None:
        """Cancel everything, and deliver nothing more of it."""
        self._hold(None)
        self.stop()
        self._answered, self._oldest_wanted = self._newest, self._newest + 1

    def shut_down(self) -> None:
        self._closed = True
        self.drop()

    def run_waiting(self) -> None:
        """A task's unexpected exception is raised where its results are delivered."""
        if (request := self._take()) is None:
            return
        fault = None
        try:
            with running(request.job):
                for result in request.task():
                    self._hand_over(partial(self._deliver, request, result))
        except Cancelled:
            pass
        except Exception as error:
            fault = error
        except BaseException as error:
            # A library's panic would end a thread, and a SystemExit the program.
            fault = RuntimeError(f"{type(error).__name__}: {error}")
            fault.__cause__ = error
        self._running = None
        self._hand_over(partial(self._end, request, fault))

    def _new_job(self) -> Job:
        return Job()

    def _hold(self, request: Request | None) -> None:
        self._waiting = request

    def _take(self) -> Request | None:
        self._running = self._waiting
        self._waiting = None
        return self._running

    def _hand_over(self, call: Callable[[], None]) -> None:
        call()

    def _deliver(self, request: Request, result: object) -> None:
        if request.number >= self._oldest_wanted:
            request.deliver(result)

    def _end(self, request: Request, fault: Exception | None) -> None:
        if request.number >= self._oldest_wanted:
            self._answered = request.number
            self.finished_request.emit()
            if fault:
                raise fault
