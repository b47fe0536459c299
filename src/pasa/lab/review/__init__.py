"""A finished game's review: what was luck, and what was choice.

`game` reviews either game. `ludo` has the same calls for Ludo alone, on the standard library.
"""
