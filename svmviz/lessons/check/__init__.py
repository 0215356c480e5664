"""Marking a student's own answer to her own problem."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.check.examples import EXAMPLES
from svmviz.lessons.check.options import Attempt
from svmviz.lessons.check.views import EVENTS, frame

LESSON = Lesson(frame, Attempt, EVENTS, EXAMPLES)
