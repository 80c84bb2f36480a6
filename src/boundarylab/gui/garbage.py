"""Keeps Python's cycle collector on the GUI thread while workers run.

It otherwise starts on whichever thread happens to allocate, and a Qt object that is destroyed on
another thread than its own can crash the program later.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher

# Allocations before a young collection, and collections before each older one. A full one is slow.
THRESHOLDS = (2_000, 10, 50)

_holders: set[int] = set()
_was_enabled = True


def _collect_if_due() -> None:
    due = [count > threshold for count, threshold in zip(gc.get_count(), THRESHOLDS, strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)


def hold(owner: object) -> None:
    """Until every owner has called `release`, garbage is collected only when the event loop wakes."""
    global _was_enabled
    if not _holders:
        _was_enabled = gc.isenabled()
        gc.disable()
        QAbstractEventDispatcher.instance().awake.connect(_collect_if_due)
    _holders.add(id(owner))


def release(owner: object) -> None:
    if _holders == {id(owner)}:
        QAbstractEventDispatcher.instance().awake.disconnect(_collect_if_due)
        if _was_enabled:
            gc.enable()
    _holders.discard(id(owner))
