"""A whole character: its state, its replay, its sheet and how it is stored."""
