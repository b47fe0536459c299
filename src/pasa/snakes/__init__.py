"""Snakes and Ladders: its options, rules and boards."""
