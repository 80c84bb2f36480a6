"""An unsaved lesson on disk, beside the scenes' drafts and under the same kind of lock."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from boundarylab.errors import InputError
from boundarylab.gui.files.drafts import Drafts

if TYPE_CHECKING:
    from boundarylab.lessons.lesson import Lesson

LESSON = ".lesson"


class LessonDrafts(Drafts):
    """A window has one such draft at most. Only `keep` runs on a worker."""

    @property
    def file(self) -> Path:
        return self._own("draft" + LESSON)

    def keep(self, lesson: "Lesson | None") -> None:
        """With None there is nothing left to keep."""
        from boundarylab.lessons.storage import save_lesson

        if lesson and lesson.steps:
            save_lesson(lesson, self.file)
        else:
            with suppress(OSError):
                self.file.unlink()

    def left_behind(self) -> list[Path]:
        return self.orphans(LESSON)

    def take_over(self, orphan: Path) -> "Lesson | None":
        """None if another window was quicker. A damaged draft is kept, but offered no more."""
        from boundarylab.lessons.storage import load_lesson

        self.lock()
        try:
            orphan.rename(self.file)
        except OSError:
            return None
        try:
            return load_lesson(self.file)
        except InputError as refusal:
            kept = self.retire(self.file)
            raise InputError(f"An unsaved lesson could not be recovered. It is kept as {kept}.") from refusal
