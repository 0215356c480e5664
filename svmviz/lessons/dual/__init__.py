"""The SVM's dual, derived from its primal one move at a time, at multipliers that the student sets."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.dual.gestures import EVENTS
from svmviz.lessons.dual.options import DualOptions
from svmviz.lessons.dual.views import layout
from svmviz.model.presets import two_classes

# Small enough to follow by hand: w = (1, 1), b = −3 and α = (½, ½, 1), and the optimum is 1.
THREE = two_classes([(3, 1), (1, 3)], [(1, 1)], C=2).with_display(overlays=["numbers"])

LESSON = Lesson(layout, DualOptions, EVENTS, {"three": THREE})
