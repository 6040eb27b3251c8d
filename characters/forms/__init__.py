"""Forms: what people type, turned into house rules, moves and look-ups."""
