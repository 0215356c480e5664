"""The ways in: each carries requests to the engine, or arguments to a command."""
