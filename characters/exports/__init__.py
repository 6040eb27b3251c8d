"""A campaign in forms that can be taken away. None of them holds a secret."""
