"""The canvas with its panels, bars and menus. Each part follows the session by itself."""

from functools import partial

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QMenu,
    QSplitter,
    QTabWidget,
    QToolButton,
    QWidget,
)

from boundarylab.gui.canvas.first_point import FirstPoint
from boundarylab.gui.canvas.view import Canvas
from boundarylab.gui.commands import editing, modelling, viewing
from boundarylab.gui.commands.annotating import fill_annotating
from boundarylab.gui.commands.deciding import fill_threshold
from boundarylab.gui.controls.class_bar import ClassBar
from boundarylab.gui.controls.data_panel import DataPanel
from boundarylab.gui.controls.model_panel import ModelPanel
from boundarylab.gui.controls.plane_panel import PlanePanel
from boundarylab.gui.controls.timeline import Timeline
from boundarylab.gui.help import show_about, show_keys, show_manual
from boundarylab.gui.inspector.panel import Inspector
from boundarylab.gui.notice import Notice
from boundarylab.gui.theme import apply_theme, current_theme, set_icon
from boundarylab.gui.widgets import (
    KEYBOARD_HOME,
    LineLabel,
    add_action,
    add_widgets,
    button_for,
    chain_tabs,
    column_in,
    flat_button,
    row_in,
    scrolling,
)
from boundarylab.gui.worker import Worker
from boundarylab.scene.scene import Scene
from boundarylab.session.editor import TOOLS, Editor
from boundarylab.session.peeking import Peeking
from boundarylab.session.planes import PlaneChooser
from boundarylab.session.playback import Playback
from boundarylab.session.player import Player
from boundarylab.session.progress import Progress
from boundarylab.session.session import Session

TITLE = "Boundary Lab"
LESSON_TAB = 2
TOOL_BUTTONS = len(TOOLS) + 1  # one more holds the annotation tools
LEFT_WIDTH, RIGHT_WIDTH = 250, 290
# In a narrower window the top bar's buttons give up their words, to leave the classes room.
WORDY_WIDTH = 1000


class Workspace(QMainWindow):
    def __init__(self, scene: Scene, preferences: QSettings) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.preferences = preferences
        self.session = session = Session(scene, partial(Worker, self))
        self.editor, self.playback = Editor(session), Playback(session)
        self.planes, self.peeking = PlaneChooser(session), Peeking(session)
        self.canvas = Canvas(self.editor)
        self.canvas.setObjectName(KEYBOARD_HOME)
        self.first_point = FirstPoint(self.canvas)
        self.notice = Notice(self.canvas)
        self.class_bar = ClassBar(self.editor)
        self.plane_panel = PlanePanel(self.planes)
        self.model_panel = ModelPanel(session, partial(modelling.choose_model, session, self.playback))
        self.data_panel = DataPanel(session)
        self.inspector = Inspector(session)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Model and data")
        column = column_in(model_tab := QWidget(), 0)
        column.addWidget(self.plane_panel)
        column.addWidget(self.model_panel, 1)
        self.tabs.addTab(scrolling(model_tab), "Model")
        self.tabs.addTab(scrolling(self.data_panel), "Data")
        self.hint = LineLabel("quiet")

        titles = ("&File", "&Edit", "&Data", "&Model", "&Compare", "&View", "&Lessons", "&Help")
        self.menus = {title[1:]: self.menuBar().addMenu(title) for title in titles}
        self.top_bar = self._build_top_bar(self._fill_editing_menus())
        self.timeline = Timeline(session, self.playback, self._fill_model_menus())
        self._arrange()
        # Last, so that the canvas has followed the scene by the time that a move in a lesson is told.
        self.player = Player(session, Progress(preferences.value, preferences.setValue))

        self.inspector.equations.notation_chosen.connect(partial(preferences.setValue, "notation"))
        session.noticed.connect(self.notice.say)
        session.about_to_edit.connect(self.notice.move_on)
        self.canvas.space_pressed.connect(self.playback.toggle)
        self.editor.changed.connect(self._show_hint)
        session.watch(lambda scene: len(scene.points), self._show_hint)
        self.resize(1280, 720)
        self.canvas.setFocus()

    def _fill_editing_menus(self) -> list[QToolButton]:
        """Returns the top bar's buttons for them."""
        edit, view = self.menus["Edit"], self.menus["View"]
        history = editing.fill_history(edit, self.session)
        edit.addSeparator()
        tools = [button_for(tool, with_text=True) for tool in editing.fill_tools(edit, self.canvas)]
        tools.append(fill_annotating(edit.addMenu("Anno&tate"), self.canvas))
        edit.addSeparator()
        editing.fill_points(edit, self.canvas)
        editing.fill_data(self.menus["Data"], self.canvas, self.class_bar.menu)
        fit = viewing.fill_view(view, self.session)
        view.addMenu(self.inspector.plots_menu)
        view.addSeparator()
        self._add_fold(view, "&Model and Data Panel", self.tabs, ["Ctrl+[", "F7"])
        self._add_fold(view, "&Details Panel", self.inspector, ["Ctrl+]", "F8"])
        dark = add_action(view, "Dar&k Theme", self._switch_theme, ["Ctrl+D"], checkable=True)
        view.aboutToShow.connect(lambda: dark.setChecked(current_theme().name == "dark"))
        self._add_motion(view)
        add_action(self.menus["Help"], "&Manual", partial(show_manual, self), ["F1"])
        add_action(self.menus["Help"], "&Keys", lambda: show_keys(self, self.menuBar()), ["?", "Shift+F1"])
        add_action(self.menus["Help"], "&About", partial(show_about, self))
        return [*tools, *map(button_for, [*history, fit])]

    def _fill_model_menus(self) -> list[QAction]:
        """Returns the playback commands."""
        modelling.fill_models(self.menus["Model"], self.session, self.playback)
        fill_threshold(self.menus["Model"], self.session)
        self.menus["Model"].addMenu(self.inspector.equations.menu)
        modelling.fill_compare(self.menus["Compare"], self.session, self._retitle_panel)
        self.menus["Compare"].addSeparator()
        modelling.fill_race(self.menus["Compare"], self.session)
        return modelling.fill_playback(self.menus["Model"].addMenu("&Timeline"), self.session, self.playback)

    def _add_motion(self, menu: QMenu) -> None:
        def switch() -> None:
            self.playback.glides = action.isChecked()
            self.preferences.setValue("motion", "on" if self.playback.glides else "off")

        why = "While a fit plays, the boundary glides from one step to the next."
        action = add_action(menu, "Mo&tion", switch, (), why, checkable=True)
        self.playback.glides = self.preferences.value("motion") != "off"
        action.setChecked(self.playback.glides)

    def _add_fold(self, menu: QMenu, text: str, panel: QWidget, keys: list[str]) -> None:
        action = add_action(menu, text, lambda: panel.setVisible(panel.isHidden()), keys, checkable=True)
        menu.aboutToShow.connect(lambda: action.setChecked(not panel.isHidden()))

    def _build_top_bar(self, buttons: list[QToolButton]) -> QWidget:
        bar = QWidget()
        # Its words would otherwise keep the window from ever getting narrow enough to drop them.
        bar.setMinimumWidth(1)
        self._worded = buttons[:TOOL_BUTTONS]
        self._top_buttons: list[QWidget] = [*buttons]
        self._top_row = row = row_in(bar, 2, (6, 2, 6, 3))
        for button in buttons:
            button.setIconSize(QSize(18, 18))
            row.addWidget(button)
        row.insertSpacing(TOOL_BUTTONS, 10)
        row.addSpacing(10)
        row.addWidget(self.class_bar, 1)
        self._top_buttons += self.class_bar.buttons
        chain_tabs(self._top_buttons)
        help_text = "Put models side by side on the same points."
        compare = flat_button("Compare", "Compare", help_text, self.menus["Compare"])
        compare.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        set_icon(compare, "view-column-outline")
        self.add_top_button(compare)
        return bar

    def add_top_button(self, button: QToolButton) -> None:
        """At the right end of the top bar."""
        button.setIconSize(QSize(18, 18))
        self._top_row.addWidget(button)
        self._top_buttons.append(button)
        self._worded.append(button)
        chain_tabs(self._top_buttons[-2:])

    def _arrange(self) -> None:
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=3)
        for part in (self.tabs, self.canvas, self.inspector):
            self.splitter.addWidget(part)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([LEFT_WIDTH, 1280 - LEFT_WIDTH - RIGHT_WIDTH, RIGHT_WIDTH])
        self.hint.setContentsMargins(12, 0, 8, 4)
        self._column = column_in(centre := QWidget(), 0)
        add_widgets(self._column, self.top_bar, self.splitter, self.timeline, self.hint)
        self._column.setStretchFactor(self.splitter, 1)
        self.setCentralWidget(centre)

    def add_banner(self, banner: QWidget) -> None:
        """Under the top bar."""
        self._column.insertWidget(self._column.indexOf(self.splitter), banner)

    def seat_bars(self) -> None:
        """Put them back, after presenter mode has borrowed them."""
        self._column.insertWidget(0, self.top_bar)
        self._column.insertWidget(self._column.indexOf(self.splitter) + 1, self.timeline)

    def _retitle_panel(self) -> None:
        field = self.data_panel.titles["panel"]
        self.tabs.show()
        self.tabs.setCurrentIndex(1)
        field.setFocus()
        field.selectAll()

    def _show_hint(self) -> None:
        self.hint.say(self.editor.hint)

    def showEvent(self, event: QShowEvent) -> None:
        """Only now has the window its theme."""
        self.tabs.setMinimumWidth(self.model_panel.models.sizeHint().width() + 32)
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonIconOnly if self.width() < WORDY_WIDTH else styles.ToolButtonTextBesideIcon
        for button in self._worded:
            button.setToolButtonStyle(style)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the control with the focus had no use for."""
        if event.key() == Qt.Key.Key_Escape:
            self.editor.select(())
            self.canvas.setFocus()
        super().keyPressEvent(event)

    def _switch_theme(self) -> None:
        name = "light" if current_theme().name == "dark" else "dark"
        self.preferences.setValue("theme", name)
        apply_theme(name, self)
