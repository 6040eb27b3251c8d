"""What each press does. An action takes effect whole or not at all."""
