"""The mathematics of the lessons: analyses of a scene and its solution."""
