"""The odds of the house rules, summed over every outcome and never simulated."""
