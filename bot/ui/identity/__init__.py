"""Identity on Discord."""
