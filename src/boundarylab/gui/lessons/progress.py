"""How far the student has come in each lesson, kept with the preferences."""

from zlib import crc32

from PySide6.QtCore import QSettings


class Progress:
    """A lesson is known by its name and title, so that handed-out lessons are remembered too."""

    def __init__(self, preferences: QSettings) -> None:
        self._preferences = preferences

    def _key(self, name: str, title: str) -> str:
        return f"lessons/{crc32(ascii((name, title)).encode()):08x}"

    def _read(self, name: str, title: str) -> tuple[int, int, bool]:
        """The step from 0, the number of steps, and whether the last was ever reached."""
        try:
            index, length, finished = map(int, str(self._preferences.value(self._key(name, title))).split())
        except ValueError:
            return 0, 0, False
        return index, length, bool(finished)

    def record(self, name: str, title: str, index: int, length: int) -> None:
        finished = self._read(name, title)[2] or index == length - 1
        self._preferences.setValue(self._key(name, title), f"{index} {length} {finished:d}")

    def resume_at(self, name: str, title: str, length: int) -> int:
        """A lesson that was left at its end starts again."""
        index = self._read(name, title)[0]
        return index if 0 <= index < length - 1 else 0

    def mark(self, name: str, title: str) -> str:
        index, length, finished = self._read(name, title)
        return "✓" if finished else f"{index + 1} of {length}" if length else ""
