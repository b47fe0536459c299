"""Phrases, their translations, and choosing a language."""
