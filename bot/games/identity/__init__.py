"""Identity, by Romain Tello: work out the one card you cannot see, your own."""
