"""Turning a user's seed into the core's."""

import hashlib

from pasa.lab.compiled.chance import SEED_WORDS


def seed_words(seed: object) -> list[int]:
    digest = hashlib.sha256(str(seed).encode()).digest()
    return [int.from_bytes(digest[4 * word : 4 * word + 4]) for word in range(SEED_WORDS)]
