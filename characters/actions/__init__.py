"""The one place that writes. Each action is one transaction, and follows a named log position."""
