"""What the gallery holds: the course, the examples, and the user's own data."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QApplication, QWidget

from boundarylab.data.examples import EXAMPLES
from boundarylab.gui.cards import Card
from boundarylab.gui.files.controller import FileController
from boundarylab.gui.gallery.shelf import CardShelf
from boundarylab.gui.widgets import label, primary_button
from boundarylab.lessons.library import course, cover_scene
from boundarylab.scene.datasets import example_scene
from boundarylab.session.progress import Progress

Command = Callable[[], object]
# Wraps a command so that it closes the gallery, and any lesson, first.
Leaving = Callable[[Command], Command]


def course_shelf(progress: Progress, open_lesson: Callable[[str], Command]) -> CardShelf:
    entries = [entry for part in course() for entry in part.lessons]
    shares = {entry: progress.share_done(entry.name, entry.title) for entry in entries}
    finished = sum(share == 1 for share in shares.values())
    line = f"{len(entries)} short lessons on the live canvas. Predict what will happen, then try it."
    shelf = CardShelf("The course", f"{finished} of {len(entries)} lessons done." if finished else line)
    if name := progress.next_of({entry.name: entry.title for entry in entries}):
        entry = next(entry for entry in entries if entry.name == name)
        verb = "Go on with" if progress.mark(name, entry.title) else "Start"
        shelf.heading.addWidget(
            primary_button(f"{verb} lesson {entry.number}", entry.title, open_lesson(name))
        )
    for part in course():
        cards = []
        for entry in part.lessons:
            card = Card(
                f"{entry.number}. {entry.title}", entry.summary, open_lesson(entry.name), pictured=True
            )
            status = "✓ Done" if shares[entry] == 1 else progress.mark(entry.name, entry.title)
            card.show_progress(status, shares[entry])
            shelf.subjects[card] = partial(cover_scene, entry.name)
            cards.append(card)
        shelf.add_cards(part.title, cards)
    return shelf


def examples_shelf(open_example: Callable[[str], Command]) -> CardShelf:
    shelf = CardShelf(
        "Examples", "Open one, drag its points and try other models. Undo brings your own back."
    )
    for generated, examples in groupby(EXAMPLES.values(), lambda example: example.generated):
        cards = {
            Card(each.title, each.summary, open_example(each.name), pictured=True): each for each in examples
        }
        shelf.subjects |= {card: partial(example_scene, each.name) for card, each in cards.items()}
        shelf.add_cards("Random samples" if generated else "Real measurements", list(cards))
    return shelf


def own_shelf(window: QWidget, files: FileController, leaving: Leaving) -> CardShelf:
    shelf = CardShelf(
        "Your own data",
        "A table needs a row for each point, a column of classes, and one or more of numbers.",
    )
    ways = (
        (
            "Open a table…",
            "A spreadsheet or CSV file. A saved scene or a lesson opens here too.",
            partial(files.places.ask_to_open, window, files.opener.open),
        ),
        (
            "Paste a table",
            "Copy the cells in your spreadsheet first, with their headers.",
            lambda: files.opener.take(QApplication.clipboard().mimeData()),
        ),
        ("Empty canvas", "Click your own points, and watch the boundary follow.", files.opener.new),
    )
    shelf.add_cards("Start from", [Card(title, line, leaving(run)) for title, line, run in ways])
    recent = []
    for path in files.places.recent():
        recent.append(
            Card(
                path.name, f"In {path.parent.name or path.parent}", leaving(partial(files.opener.open, path))
            )
        )
        recent[-1].explain(str(path))
    shelf.add_cards("Recent files", recent)
    if not recent:
        shelf.add(label("The files that you open or save will be listed here.", "quiet"))
    return shelf
