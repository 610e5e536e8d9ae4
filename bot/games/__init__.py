"""The games, as pure functions: no Discord, no storage, no clock and no hidden randomness."""
