"""The house-rules form and its sections."""
