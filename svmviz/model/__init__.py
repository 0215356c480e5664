"""What is to be solved: scenes, forms, kernels and data, and how their numbers are written."""
