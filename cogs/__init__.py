"""Slash commands and listeners: each reads its input, calls a table, and replies."""
