"""What comes after creation: levels, and the d6 attempts that they bring."""
