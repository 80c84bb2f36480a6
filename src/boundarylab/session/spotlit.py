"""Keeps the plot on the stage up to date with the session."""

from functools import partial

from boundarylab.analysis.fitting.fits import Fit
from boundarylab.figure.figure import Figure
from boundarylab.figure.marks import Chart
from boundarylab.figure.page.charts import veiled, with_chart
from boundarylab.figure.page.layout import Layout
from boundarylab.figure.plots.registry import PLOTS
from boundarylab.figure.spotlight import page_chart, spotlight_of
from boundarylab.session.broadcast import Broadcast
from boundarylab.session.plot_pointer import PlotPointer
from boundarylab.session.session import Session

VEIL = 0.65


class Spotlit:
    """`pointer` is None while the stage is empty. The chart has its own worker: it holds up no boundary."""

    def __init__(self, session: Session) -> None:
        self.charted = Broadcast[[]]()
        self.pointer: PlotPointer | None = None
        self._session, self._worker = session, session.new_worker()
        self._requested: tuple[object, ...] = ()
        self._awaited = self._behind = False
        self._worker.finished_request.connect(self._note_fault)
        for news in (session.scene_changed, session.fits_changed, session.studies_changed):
            news.connect(self._catch_up)
        self._catch_up()

    @property
    def busy(self) -> bool:
        return self._awaited

    def _catch_up(self) -> None:
        session, spotlight = self._session, spotlight_of(self._session.scene)
        plot = PLOTS[spotlight.plot] if spotlight else None
        if plot is not (self.pointer and self.pointer.plot):
            self._worker.drop()
            self._requested, self._awaited = (), False
            self.pointer = PlotPointer(session, plot) if plot else None
        scene = session.fitted_scene
        if not (plot and session.fits and plot.applies(scene)):
            return
        outcome, studies = session.fits[scene.active], session.fitted_studies
        fit = outcome if isinstance(outcome, Fit) else None
        self._behind = bool(fit and fit.draft and not plot.live)
        request = (
            outcome,
            len(scene.panels),
            scene.panel,
            scene.fit_hidden,
            *plot.depends_on(scene, fit, studies),
        )
        if request != self._requested and not self._behind:
            # A new final fit overtakes a slow chart. Drafts, playback and turning let it finish.
            interrupt = not session.in_gesture and request[:1] != self._requested[:1]
            self._requested, self._awaited = request, True
            task = partial(page_chart, plot.name, scene, outcome, studies)
            self._worker.submit(task, partial(self._take, request), interrupt)

    def _take(self, request: tuple[object, ...], chart: Chart) -> None:
        if self.pointer:
            self.pointer.chart, self._awaited = chart, request is not self._requested
            self.charted.emit()

    def _note_fault(self) -> None:
        if self._awaited and self.pointer and not self._worker.busy:
            note = "Something unexpected went wrong in this plot."
            self._take(
                self._requested, Chart(self.pointer.plot.title, self._session.scene.box, note=note, bare=True)
            )

    def added_to(self, figure: Figure, layout: Layout, faded: bool = False) -> Figure:
        """The window's figure with the chart in its place, which is where the pointer then finds it."""
        pointer = self.pointer
        if not (pointer and pointer.chart and layout.page.plots == (pointer.plot.name,)):
            return figure
        chart = veiled(pointer.chart, VEIL) if faded or self._behind else pointer.chart
        figure = with_chart(figure, pointer.marked(chart), layout.side_plots[0])
        pointer.viewport = figure.plots[-1].viewport
        return figure
