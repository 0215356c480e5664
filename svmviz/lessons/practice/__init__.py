"""Endless exercises, each named by its kind and a seed."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.practice.views import EVENTS, PracticeOptions, frame

LESSON = Lesson(frame, PracticeOptions, EVENTS, adopt=None)
