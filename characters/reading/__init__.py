"""Readers for what people paste. Each gives a value, or a `RuleError` that names the cause."""
