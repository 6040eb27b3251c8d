"""The Abilgen app. Every module in it is private: docs/architecture.md lists what is public."""
