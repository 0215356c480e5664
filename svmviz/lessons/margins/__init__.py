"""What a margin is, why the widest one lies between the hulls, and how few points decide it."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.margins.examples import EXAMPLES
from svmviz.lessons.margins.options import MarginOptions
from svmviz.lessons.margins.views import EVENTS, layout

LESSON = Lesson(layout, MarginOptions, EVENTS, EXAMPLES)
