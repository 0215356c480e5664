"""Lagrange duality on six problems that are small enough to see whole, and on one that the student types."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.lagrange.gestures import EVENTS
from svmviz.lessons.lagrange.options import LagrangeOptions
from svmviz.lessons.lagrange.views import frame

LESSON = Lesson(frame, LagrangeOptions, EVENTS, adopt=None)
