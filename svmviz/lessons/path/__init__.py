"""The solution at every C: how each α moves, and where points change case."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.path.examples import EXAMPLES
from svmviz.lessons.path.views import PathOptions, adopt, change_form, layout, scrub

LESSON = Lesson(layout, PathOptions, {"scrub": scrub, "form": change_form}, EXAMPLES, adopt)
