"""Why each point has the α that it has: the three KKT cases, one point at a time."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.kkt.examples import EXAMPLES
from svmviz.lessons.kkt.options import KktOptions
from svmviz.lessons.kkt.views import layout
from svmviz.lessons.kkt.vote import choose

LESSON = Lesson(layout, KktOptions, {"claim": choose}, EXAMPLES)
