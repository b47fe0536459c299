"""Ludo: its options, rules, notation and board."""
