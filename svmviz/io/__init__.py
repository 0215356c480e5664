"""Links, files and tables in; figures and worked solutions out."""
