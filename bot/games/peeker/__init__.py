"""Peeker, a sending and receiving card game variation by Ramsy: call each card, then play poker."""
