"""How long the boundary takes to follow the pointer, beside scikit-learn and matplotlib.

Ours runs from the mouse-move event to the end of the paint that shows the converged boundary, through
the real threads. The peer refits, draws a DecisionBoundaryDisplay of resolution 400 and redraws
at the same size.
"""

import argparse
import json
import statistics
import warnings

import numpy as np
from driving import HEIGHT, WIDTH, circle_from, drag_ms, rest, running_window, scene_of, show
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from timing import blobs, elapsed_ms

from boundarylab.solvers.driver import Outcome

NEWTON = LogisticRegression(solver="newton-cholesky")
# Name: classes, our model and settings, and the peer.
SCENES = {
    "softmax": (5, "softmax", {}, NEWTON),
    "one-vs-one": (5, "ovo", {}, OneVsOneClassifier(NEWTON)),
    "degree-6 logistic": (
        2,
        "logistic",
        {"degree": 6},
        make_pipeline(PolynomialFeatures(6, include_bias=False), NEWTON),
    ),
    "linear SVM": (2, "svm", {}, SVC(kernel="linear")),
    "RBF SVM": (2, "svm", {"kernel": "rbf"}, SVC()),
}
SIZES = (200, 2_000)


def peer_ms(estimator, xy, y, held, spots):
    figure = Figure(figsize=(WIDTH / 100, HEIGHT / 100), dpi=100)
    canvas, axes, xy = FigureCanvasAgg(figure), figure.add_subplot(), xy.copy()

    def frame():
        estimator.fit(xy, y)
        axes.clear()
        DecisionBoundaryDisplay.from_estimator(
            estimator, xy, grid_resolution=400, response_method="predict", ax=axes, alpha=0.3
        )
        axes.scatter(*xy.T, c=y, s=20)
        canvas.draw()

    times = []
    with warnings.catch_warnings(action="ignore"):
        for xy[held] in spots:
            times.append(elapsed_ms(frame))
    return statistics.median(times[1:])


def measure(window, name, n_points, moves, peer_moves):
    n_classes, model, settings, estimator = SCENES[name]
    xy, y = blobs(n_points, n_classes)
    show(window, scene_of(xy, y, model, **settings))
    # A point where the classes meet, so that every move changes the fit.
    held, plot = int(np.hypot(*xy.T).argmin()), window.canvas.plot
    path = circle_from(start := plot.to_page(xy[held]), moves)
    outcomes = set()

    def check():
        outcomes.add(window.session.fits[0].trace.ending.outcome)

    window.session.fits_changed.connect(check)
    times = drag_ms(window, start, path)
    window.session.fits_changed.disconnect(check)
    if outcomes != {Outcome.CONVERGED}:
        raise SystemExit(f"{name}: a fit did not converge: {outcomes}")
    rest(window)
    repaints = [elapsed_ms(window.canvas.viewport().repaint) for _ in range(21)]
    peer = peer_ms(estimator, xy, y, held, [plot.to_data(*position) for position in path[: peer_moves + 1]])
    return {
        "scene": f"{name}, {n_points} points",
        "ours_ms": statistics.median(times),
        "peer_ms": peer,
        "ours_p95_ms": float(np.percentile(times, 95)),
        "repaint_ms": statistics.median(repaints),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print only a list of results")
    parser.add_argument("--quick", action="store_true", help="fewer moves")
    arguments = parser.parse_args()
    moves = (30, 1) if arguments.quick else (120, 5)
    with running_window() as window:
        rows = [measure(window, name, size, *moves) for name in SCENES for size in SIZES]
    if arguments.json:
        print(json.dumps(rows, indent=1))
        return
    print(
        "| scene | ours, ms | 95th percentile | bare repaint | peer, ms | ratio |\n|---|--:|--:|--:|--:|--:|"
    )
    for row in rows:
        line = "| {scene} | {ours_ms:.1f} | {ours_p95_ms:.1f} | {repaint_ms:.1f} | {peer_ms:.0f} |"
        print(line.format(**row), f"{row['peer_ms'] / row['ours_ms']:.1f}x |")
    print(
        f"\nGeometric mean: {statistics.geometric_mean(row['peer_ms'] / row['ours_ms'] for row in rows):.1f}x"
    )


if __name__ == "__main__":
    main()
