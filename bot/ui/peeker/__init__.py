"""Peeker on Discord."""
