"""Open the duality gap by hand, see what it is made of, and watch SMO close it."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.gap.examples import EXAMPLES
from svmviz.lessons.gap.gestures import EVENTS
from svmviz.lessons.gap.options import GapOptions
from svmviz.lessons.gap.views import frame

LESSON = Lesson(frame, GapOptions, EVENTS, EXAMPLES)
