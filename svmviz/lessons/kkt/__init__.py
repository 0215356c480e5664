"""Why each point has the α that it has: the three KKT cases, one point at a time."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.kkt.examples import EXAMPLES
from svmviz.lessons.kkt.views import KktOptions, layout, show_oddity

LESSON = Lesson(layout, KktOptions, {"oddity": show_oddity}, EXAMPLES)
