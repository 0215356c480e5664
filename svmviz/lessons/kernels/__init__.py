"""Kernels: the feature map, the Gram matrix, and the representer theorem."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.kernels.examples import EXAMPLES
from svmviz.lessons.kernels.parts import KernelOptions
from svmviz.lessons.kernels.views import EVENTS, frame

LESSON = Lesson(frame, KernelOptions, EVENTS, EXAMPLES)
