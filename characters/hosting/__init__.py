"""What a server needs and a game does not: limits, rates, health, and how it is reached."""
