"""Posting each character to a Discord channel, apart from any request."""
