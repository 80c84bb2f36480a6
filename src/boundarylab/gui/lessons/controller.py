"""The Lessons menu. What it opens is built when it is first wanted."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from boundarylab.gui.files.controller import FileController
from boundarylab.gui.homework.controller import HomeworkController
from boundarylab.gui.lessons.presenter import Presenter
from boundarylab.gui.lessons.why import WhySetting, WhyTrouble
from boundarylab.gui.widgets import add_action, menu_text
from boundarylab.gui.workspace import Workspace
from boundarylab.lessons.lesson import Lesson
from boundarylab.lessons.library import Entry, built_in_lesson, built_in_titles, course
from boundarylab.session.state import Place

if TYPE_CHECKING:
    from boundarylab.gui.lessons.author import Author
    from boundarylab.gui.lessons.following import Following

KEYED_CHOICES = 6
_EXPORT_HELP = "A lesson file, a PDF handout, slides or a web page; with the answers, or as homework."


class LessonController:
    def __init__(self, window: Workspace, files: FileController) -> None:
        self._window, self._files, self._menu = window, files, window.menus["Lessons"]
        self.player, self._was_writing = window.player, False
        self._listed: dict[Entry, QAction] = {}
        self._resume = add_action(
            self._menu, "Go &On", self._resume_course, (), "Open the course where you left it."
        )
        self._list_end = self._menu.addSeparator()
        self._menu.aboutToShow.connect(self._list_lessons)
        self._fill_steps(self._menu.addMenu("&This Lesson"))
        self._fill_writing(self._menu.addMenu("&Your Own Lesson"))
        self.homework = HomeworkController(window, files, self._menu.addMenu("&Homework"))
        self._menu.addSeparator()
        self.presenter = Presenter(window, self.actions["back"], self.actions["forward"])
        self.presenter.fill_menu(self._menu)
        self.why_trouble, self.why_setting = WhyTrouble(window, self.presenter), WhySetting(window)
        self._show_place()
        self.player.moved.connect(self._follow_player)
        files.manuscript.changed.connect(self._follow_manuscript)

    @property
    def place(self) -> Place | None:
        return self.player.place

    def open(self, lesson: Lesson, index: int | None = None) -> None:
        if index is None:
            self._files.answers_saver.answering.open(lesson)
        else:
            self.player.open(lesson, index)
        self._window.canvas.setFocus()

    @cached_property
    def following(self) -> "Following":
        from boundarylab.gui.lessons.following import Following

        following = Following(self._window, self.presenter, self.actions)
        following.column.forward_clicked.connect(self._go_on)
        following.column.passages.drafted.connect(lambda: self._files.answers_saver.answering.take_down())
        following.column.add_to_foot(self.homework.line)
        return following

    @cached_property
    def author(self) -> "Author":
        from boundarylab.gui.lessons.author import Author

        return Author(self._window, self._files.manuscript, self._files.lesson_saver, self.presenter)

    def _fill_steps(self, menu: QMenu) -> None:
        add = partial(add_action, menu)
        self.actions = {
            "forward": add("&Next", self._forward, ["PgDown"],
                "Reveal the answer, or go on. With no lesson, the solver's next step.", "arrow-right"),
            "back": add("&Back", self._back, ["PgUp"], "Go one step back.", "arrow-left"),
            "restore": add("&Restore Step", self.player.restore, ["Z", "Ctrl+R"],
                "Put the points and the model back as the step had them.", "restore"),
            "hint": add("&Hint", self.player.toggle_hint, ["H"],
                "A nudge towards the answer.", "lightbulb-outline"),
        }  # fmt: skip
        self.actions["restore"].setIconText("Restore")
        self._answers = menu.addMenu("&Answer")
        for index in range(KEYED_CHOICES):
            add_action(
                self._answers, f"Answer {index + 1}", partial(self.player.answer, index), [f"Alt+{index + 1}"]
            )
        self.actions["everything"] = add("A&ll Controls", lambda: self._window.tabs.setCurrentIndex(0), (),
            "Show the tools, the timeline, the models and the data.", "tune", checkable=True)  # fmt: skip
        self.actions["details"] = add("&Details", self._switch_details, (),
            "Show or hide the equations, the plots and the scores.", "function-variant")  # fmt: skip
        menu.addSeparator()
        self._exports = [
            add("E&xport Lesson…", self._export, (), _EXPORT_HELP),
            add("&Edit a Copy", lambda: self.author.edit_followed(), (), "Make it the start of your own."),
        ]
        menu.addSeparator()
        self.actions["close"] = add("&Close Lesson", self.player.close, ["Ctrl+W"],
            "Close the lesson, and bring your own scene back.", "close")  # fmt: skip

    def _fill_writing(self, menu: QMenu) -> None:
        add, saver, manuscript = partial(add_action, menu), self._files.lesson_saver, self._files.manuscript
        export = self._files.export_lesson
        add("&New Lesson", lambda: self.author.new(), (), "Start a lesson with no steps.")
        add("&Add Current Scene as Step", lambda: self.author.add_step(), ["Ctrl+L"],
            "Keep the canvas as it is now, and write a few sentences about it.")  # fmt: skip
        add(
            "&Open Lesson…",
            partial(self._ask_for_lesson, self._files.opener.open),
            (),
            "Follow a .blesson file.",
        )
        add("Open Lesson to &Edit…", partial(self._ask_for_lesson, lambda path: self.author.open_file(path)))
        menu.addSeparator()
        self._while_writing = [
            add("&Save Lesson", saver.save, (), "One .blesson file, to hand to students."),
            add("Sa&ve Lesson As…", saver.save_as),
            add("E&xport Your Lesson…", lambda: export(manuscript.lesson), (), _EXPORT_HELP),
            add("Stop &Writing", partial(saver.leave, manuscript.put_away), (), "Put your lesson away."),
        ]
        for action in self._while_writing:
            action.setEnabled(False)

    def _ask_for_lesson(self, chosen: Callable[[Path], object]) -> None:
        self._files.places.ask_to_open(self._window, chosen, ["Lessons (*.blesson)"])

    def _list_lessons(self) -> None:
        if not self._listed:
            for part in course():
                self._menu.insertMenu(self._list_end, menu := QMenu(part.title, self._menu))
                for entry in part.lessons:
                    self._listed[entry] = add_action(menu, "", partial(self._open_built_in, entry.name))
        for entry, action in self._listed.items():
            mark = self.player.progress.mark(entry.name, entry.title)
            action.setText(f"{entry.number}. {menu_text(entry.title)}\t{mark}")
        coming = self.player.progress.next_of(built_in_titles())
        numbers = {entry.name: entry.number for entry in self._listed}
        self._resume.setText(f"Go &On with Lesson {numbers.get(coming or '')}")
        begun = any(self.player.progress.mark(entry.name, entry.title) for entry in self._listed)
        self._resume.setVisible(begun and coming is not None and self.place is None)

    def _resume_course(self) -> None:
        if name := self.player.progress.next_of(built_in_titles()):
            self._open_built_in(name)

    def _open_built_in(self, name: str) -> None:
        self.open(built_in_lesson(name))

    def _next_lesson(self) -> str | None:
        name = self.place.lesson.name if self.place and self.place.lesson.has_answers else None
        return dict(pairwise(built_in_titles())).get(name or "")

    def _forward(self) -> None:
        """It stops at the end: one click too many must not start another lesson in front of a class."""
        if self.place is None:
            self._window.playback.step(1)
        elif self.place.at_end:
            self.presenter.say("End of the lesson")
        else:
            self.player.forward()

    def _back(self) -> None:
        if self.place:
            self.player.back()
        else:
            self._window.playback.step(-1)

    @property
    def _hands_in(self) -> bool:
        """Homework ends with its file."""
        place = self.place
        is_homework = place is not None and place.booklet.is_own and not place.lesson.has_answers
        return is_homework and self._files.answers_saver.work.unsaved

    def _go_on(self) -> None:
        if self.place and not self.place.at_end:
            self.player.forward()
        elif self._hands_in:
            self._files.answers_saver.save(self.player.close)
        elif name := self._next_lesson():
            self._open_built_in(name)
        else:
            self.player.close()

    def _switch_details(self) -> None:
        self._window.inspector.setVisible(self._window.inspector.isHidden())

    def _export(self) -> None:
        if self.place:
            self._files.export_lesson(self.place.lesson)

    def _follow_player(self) -> None:
        self._show_place()
        self.following.follow(self.place)
        if place := self.place:
            self.following.column.name_forward(*self._way_on(place))

    def _way_on(self, place: Place) -> tuple[str, str]:
        if place.asking:
            return "Reveal", "Show the answer without giving one. (Page Down)"
        if not place.at_end and place.index == len(place.lesson.steps) - 1:
            return "Recap", "Look back over the lesson. (Page Down)"
        if not place.at_end:
            return "Next", "Go to the next step. (Page Down)"
        if name := self._next_lesson():
            return "Next lesson", built_in_titles()[name]
        if place.booklet.is_own and not place.lesson.has_answers:
            return "Finish", "Save your answers, and close the lesson."
        return "Finish", "Close the lesson, and bring your own scene back."

    def _show_place(self) -> None:
        place, actions = self.place, self.actions
        for action in (
            actions["restore"],
            actions["close"],
            actions["everything"],
            actions["details"],
            *self._exports,
        ):
            action.setEnabled(place is not None)
        if place is None:
            actions["everything"].setChecked(False)
        actions["back"].setEnabled(not (place and place.at_start))
        question = place.step.question if place and not place.revealed else None
        actions["hint"].setEnabled(bool(question and question.hint))
        choices = place.open_choices if place else 0
        for index, action in enumerate(self._answers.actions()):
            action.setEnabled(index < choices)

    def _follow_manuscript(self) -> None:
        if (writing := self._files.manuscript.is_open) != self._was_writing:
            self._was_writing = writing
            self.author.offer_tab()
            for action in self._while_writing:
                action.setEnabled(writing)
