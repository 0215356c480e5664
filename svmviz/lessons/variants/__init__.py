"""Change one thing in the primal and predict the dual; and two other learners that have an α."""

from svmviz.engine.lesson import Lesson
from svmviz.lessons.variants.changes import set_weight
from svmviz.lessons.variants.examples import EXAMPLES
from svmviz.lessons.variants.options import VariantsOptions
from svmviz.lessons.variants.views import layout

LESSON = Lesson(layout, VariantsOptions, {"set_weight": set_weight}, EXAMPLES)
