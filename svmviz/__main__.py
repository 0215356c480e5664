"""`python -m svmviz` is the `svmviz` command."""

from svmviz.hosts.cli import main

if __name__ == "__main__":
    main()
