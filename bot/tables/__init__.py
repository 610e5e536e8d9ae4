"""Tables in play: seats, locks, deadlines, computer turns and recovery. No Discord, and no game."""
