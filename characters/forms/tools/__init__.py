"""Questions that need no campaign: the calculator, the odds and rolling."""
