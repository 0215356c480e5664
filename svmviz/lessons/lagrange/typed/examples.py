"""Problems to start from, as a student would type them: the objective, and then the constraints."""

EXAMPLES = {
    # Exercise 8.10 of Abu-Mostafa, Magdon-Ismail and Lin's Learning from Data.
    "three half-planes": ("x1^2 + x2^2", "x1 + 2x2 >= 2\nx1 >= 0\nx2 >= 0"),
    # Exercise 5.26 of Boyd and Vandenberghe's Convex Optimization.
    "two discs that touch": ("x1^2 + x2^2", "(x1-1)^2 + (x2-1)^2 <= 1\n(x1-1)^2 + (x2+1)^2 <= 1"),
    "one variable": ("(x - 3)^2", "-1 <= x <= 2"),
    "on a circle": ("x1 + x2", "x1^2 + x2^2 = 1"),
    "a gap": ("-x^2", "x(x - 1) <= 0\nx <= 1/2"),
    "no minimiser": ("x1^2", "x1*x2 >= 1"),
    "no floor": ("x1 - x2^2", "x1 >= 0"),
    "nothing feasible": ("x1^2 + x2^2", "x1^2 + x2^2 <= 1\nx1 + x2 >= 2"),
}
