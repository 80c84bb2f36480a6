"""Scale, responsiveness and start-up, in the real window."""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from driving import circle_from, drag_ms, rest, running_window, scene_of, show, wait_until
from PySide6.QtCore import QEventLoop, QTimer
from timing import blobs, elapsed_ms, medians_ms

import boundarylab
from boundarylab.scene import edits
from boundarylab.scene.storage import save_scene
from boundarylab.session.sources import open_source

BARE_WINDOW = """
import os
from PySide6.QtWidgets import QApplication
import pyqtgraph
class Plot(pyqtgraph.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
application = QApplication([])
plot = Plot()
plot.resize(1280, 720)
plot.show()
application.exec()
"""
OUR_WINDOW = """
import os
from boundarylab import cli
from boundarylab.gui import app
def open_window(*arguments, opener=app.open_window):
    window = opener(*arguments)
    window.canvas.painted.connect(lambda: window.canvas.picture.current and os._exit(0))
    return window
app.open_window = open_window
cli.main([])
"""
SLOWEST_FITS = {
    "softmax, degree 12, 20 classes, 200,000 points": (
        200_000,
        20,
        "softmax",
        {"degree": 12, "standardize": True},
    ),
    "RBF SVM, C = 10,000, 20,000 points": (20_000, 2, "svm", {"kernel": "rbf", "C": 1e4}),
    "stochastic descent, 2,000 points": (2_000, 2, "logistic", {"solver": "sgd", "max_iter": 1_000_000}),
}


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


def run_for(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def start_up():
    # An installed package has its bytecode, as the bare window's libraries do.
    compileall.compile_dir(Path(boundarylab.__file__).parent, quiet=1)
    ours, bare = (
        partial(subprocess.run, [sys.executable, "-c", code], check=True)
        for code in (OUR_WINDOW, BARE_WINDOW)
    )
    ours(), bare()
    ours_ms, bare_ms = medians_ms([ours, bare], seconds=60)
    print(f"First fitted picture: {ours_ms:.0f} ms; bare window {bare_ms:.0f} ms; {ours_ms / bare_ms:.2f}x")


def growth():
    for model, n_classes, distance in (
        ("logistic", 2, 2),
        ("softmax", 5, 2),
        ("ovo", 5, 2),
        ("max-margin", 2, 12),
        ("svm", 2, 2),
    ):
        fits = [
            partial(boundarylab.fit, *blobs(size, n_classes, distance), model=model)
            for size in (20_000, 200_000)
        ]
        peaks = []
        for fit in fits:
            fit()
            tracemalloc.start()
            fit()
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        small, large = medians_ms(fits, seconds=4)
        print(
            f"{model}, 10x the points: {large / small:.1f}x the time, {peaks[1] / peaks[0]:.1f}x the memory"
        )


def pan_ms(window):
    corner = np.array(window.canvas.plot.rect[:2]) + np.array([130, 8])
    return statistics.median(drag_ms(window, corner, circle_from(corner, 20)))


def large_table(window):
    xy, y = blobs(200_000, 5)
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder) / "points.csv", np.column_stack([xy, y]), "%.6g", ",")
        opening = elapsed_ms(lambda: show(window, open_source(path).scene))
    print(f"200,000 points: open {opening / 1000:.1f} s; pan {pan_ms(window):.0f} ms; {megabytes():.0f} MB")


def point_drag_ms(window, moves=40):
    start = window.canvas.plot.to_page(window.session.scene.points.X[0])
    return statistics.median(drag_ms(window, start, circle_from(start, moves)))


def twenty_classes(window):
    show(window, scene_of(*blobs(400, 20), "ovo"))
    print(f"One-vs-one, 20 classes, 400 points: {point_drag_ms(window):.0f} ms a drag frame")


def longest_stall_ms(work):
    beats, pulse = [time.perf_counter()], QTimer(interval=1)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    work()
    pulse.stop()
    return np.diff([*beats, time.perf_counter()]).max() * 1000


def file_stalls(window):
    def read(path):
        before = window.session.scene
        window.files.opener.open(path)
        wait_until(lambda: window.session.scene is not before)
        rest(window)

    # A table takes over the model that is chosen.
    show(window, scene_of(*blobs(200, 5), "softmax"))
    with tempfile.TemporaryDirectory() as folder:
        table, saved = Path(folder) / "points.csv", Path(folder) / "points.blab"
        np.savetxt(table, np.column_stack(blobs(200_000, 5)), "%.6g", ",")
        for name, work in {
            "reading a table": partial(read, table),
            "saving its scene": lambda: save_scene(window.session.scene, saved),
            "reading that scene": partial(read, saved),
        }.items():
            print(f"200,000 points, {name}: longest stall {longest_stall_ms(work):.0f} ms")


def stalls(window):
    show(window, scene_of(*blobs(200, 5), "softmax"))
    print(f"A normal frame: {point_drag_ms(window):.0f} ms")
    for name, (size, n_classes, model, settings) in SLOWEST_FITS.items():
        xy, y = blobs(size, n_classes)
        show(window, scene_of(xy, y, "none"))
        choose = partial(edits.set_panel, panel=scene_of(xy, y, model, **settings).panel)
        stall = longest_stall_ms(lambda choose=choose: (window.session.edit("model", choose), run_for(4)))
        window.session.fitter.stop()
        stopping = elapsed_ms(lambda: wait_until(lambda: not window.session.fitter.busy))
        print(f"{name}: longest stall {stall:.0f} ms; stops in {stopping:.0f} ms")
    file_stalls(window)


def idling(window):
    show(window, scene_of(*blobs(200, 3), "ova"))
    rest(window, seconds=3)
    before = time.process_time()
    run_for(5)
    print(f"Idle: {(time.process_time() - before) * 1000:.1f} ms of processor time in 5 s")


def many_edits(window):
    show(window, scene_of(*blobs(200, 3), "ova"))
    random, sizes = np.random.default_rng(0), []
    for count in range(1, 10_001):
        move = partial(edits.move_points, which=random.integers(200, size=1), to=random.normal(size=2))
        window.session.edit("move", move)
        wait_until(lambda: window.canvas.picture.current)
        if count % 2_000 == 0:
            sizes.append(f"{megabytes():.0f}")
    print(f"Memory after each 2,000 of 10,000 edits: {', '.join(sizes)} MB")


def main():
    in_window = {part.__name__: part for part in (idling, many_edits, twenty_classes, large_table, stalls)}
    wanted = sys.argv[1:] or ["start_up", "growth", *in_window]
    with running_window() as window:
        for name in wanted:
            {"start_up": start_up, "growth": growth}.get(name, lambda name=name: in_window[name](window))()


if __name__ == "__main__":
    main()
