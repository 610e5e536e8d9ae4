"""Playing cards: what they are, how people write them, how they are shuffled and ranked."""
