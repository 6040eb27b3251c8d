"""The log and its append, the records replayed from it, and what tells pages that it has grown."""
