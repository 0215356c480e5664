"""Place points, move sliders, and watch cvxpy solve the primal and the dual."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.playground import changes, judge
from svmviz.lessons.playground.options import PlaygroundOptions
from svmviz.lessons.playground.views import frame
from svmviz.model.presets import THREE_CASES

LESSON = Lesson(frame, PlaygroundOptions, changes.EVENTS | judge.EVENTS, {"three_cases": THREE_CASES})
