"""The GM's forms: the campaign, its settings and seats, and actions on a character."""
