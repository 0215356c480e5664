"""The lesson /kernels."""
