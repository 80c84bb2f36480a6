"""A runner with a thread of its own."""

import threading
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QThread, Signal

from boundarylab.base.jobs import Job
from boundarylab.gui import garbage
from boundarylab.session.runners import Request, Runner

# As on Linux. macOS gives a thread 512 kB, too little for OpenBLAS or for Python's deepest recursion.
STACK_BYTES = 8 * 2**20
# In seconds. A frame of a drag is done within its first turn.
FIRST_TURN, TURN = 0.03, 0.0004


class _PoliteJob(Job):
    """Small numpy calls let go of Python's lock and take it straight back. Each time, a thread that waits for
    the lock starts its wait afresh, so the window would hardly get a turn. A sleep gives it one.
    """

    def __init__(self) -> None:
        super().__init__()
        self._turn_ends = time.perf_counter() + FIRST_TURN

    def give_way(self) -> None:
        if time.perf_counter() > self._turn_ends:
            time.sleep(0)
            self._turn_ends = time.perf_counter() + TURN


class _Thread(QThread):
    handed_over = Signal(object)

    def __init__(self, parent: QObject | None, work: Callable[[], None]) -> None:
        super().__init__(parent)
        self._work = work
        self.setStackSize(STACK_BYTES)
        self.handed_over.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def run(self) -> None:
        self._work()

    def _call(self, call: Callable[[], None]) -> None:
        call()


class Worker(Runner):
    """Results and faults arrive on the GUI thread. Call `shut_down` before dropping a worker."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__()
        self.thread, self._wake = _Thread(parent, self._work), threading.Condition()
        garbage.hold(self)

    def shut_down(self) -> None:
        super().shut_down()
        self.thread.wait()
        garbage.release(self)

    def _work(self) -> None:
        while not self._closed:
            self.run_waiting()

    def _new_job(self) -> Job:
        return _PoliteJob()

    def _hold(self, request: Request | None) -> None:
        with self._wake:
            super()._hold(request)
            self._wake.notify()
        if request:
            self.thread.start()

    def _take(self) -> Request | None:
        with self._wake:
            self._wake.wait_for(lambda: self._waiting or self._closed)
            return super()._take()

    def _hand_over(self, call: Callable[[], None]) -> None:
        self.thread.handed_over.emit(call)
