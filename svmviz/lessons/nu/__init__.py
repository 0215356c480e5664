"""The ν-SVM: a parameter that counts points, and the reduced hulls behind it."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.nu.examples import EXAMPLES
from svmviz.lessons.nu.views import NuOptions, adopt, layout, scrub

LESSON = Lesson(layout, NuOptions, {"scrub": scrub}, EXAMPLES, adopt)
