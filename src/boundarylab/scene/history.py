"""Undo and redo over whole scenes, which share whatever did not change."""

from typing import NamedTuple

from boundarylab.scene.scene import Scene

MAX_STEPS = 1_000
# About 130 MB of points.
MAX_REMEMBERED_POINTS = 4_000_000


class Entry(NamedTuple):
    label: str
    scene: Scene


class History:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: list[Entry] = []
        self.future: list[Entry] = []
        self._gesture: object = None

    def record(self, label: str, scene: Scene, gesture: object = None) -> None:
        """Make `scene` current. Consecutive changes with the same `gesture` are one step."""
        if gesture is None or gesture != self._gesture:
            self.past.append(Entry(label, self.scene))
            self._forget_oldest()
        self.scene, self._gesture = scene, gesture
        self.future.clear()

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, origin: list[Entry], destination: list[Entry]) -> None:
        self.end_gesture()
        if origin:
            label, scene = origin.pop()
            destination.append(Entry(label, self.scene))
            self.scene = scene

    def _forget_oldest(self) -> None:
        del self.past[:-MAX_STEPS]
        while sum({id(s.points): len(s.points) for _, s in self.past}.values()) > MAX_REMEMBERED_POINTS:
            del self.past[0]
