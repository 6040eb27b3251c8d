"""Entries, steps and moves: how any log becomes play."""
