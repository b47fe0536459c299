"""Studying play: simulating many games, training the expert and reviewing a game."""
