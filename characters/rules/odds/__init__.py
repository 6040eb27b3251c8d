"""What the methods' odds share. Every figure is summed over all outcomes, and none simulated."""
