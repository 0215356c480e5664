"""A problem that the student types: quadratics in one or two variables, solved without any rounding.

`reading` turns the text into a `quadratic.Problem`, and `analysis` finds out all about it. For that, `primal`
compares the few points that `landmarks` names, whose coordinates are `algebraic` numbers, and `dual` closes
in on d* from both sides with a `simplex` method.
"""
