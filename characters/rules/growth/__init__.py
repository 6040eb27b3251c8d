"""What comes after creation: levels, d6 attempts, boosts and the GM's adjustments."""
