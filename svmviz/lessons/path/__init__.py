"""The solution at every C: how each α moves, and where points change case."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.path.examples import EXAMPLES
from svmviz.lessons.path.handlers import HANDLERS, adopt
from svmviz.lessons.path.material import PathOptions
from svmviz.lessons.path.views import layout

LESSON = Lesson(layout, PathOptions, HANDLERS, EXAMPLES, adopt)
