"""Blindcard: a Discord bot for two games about naming a card you cannot see."""
