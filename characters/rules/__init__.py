"""The game itself, in plain Python. Nothing in this package imports Django."""
