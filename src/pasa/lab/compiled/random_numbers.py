"""Random numbers that are the same compiled and interpreted: xoshiro128**, on 32-bit words.

Each game has its own streams, from the seed and its number, so it does not matter who plays it.
"""

import hashlib

from pasa.common.seats import Ints

WORD = 0xFFFFFFFF
WORDS = 4
SEED_WORDS = 2

# Where each stream's words begin. Bots draw from their own, and so never touch the dice.
DICE = 0
BOTS = WORDS
STREAMS_SIZE = 2 * WORDS


def seed_words(seed: object) -> list[int]:
    """A user's seed as the core takes it. This one function is never compiled."""
    digest = hashlib.sha256(str(seed).encode()).digest()
    return [int.from_bytes(digest[4 * word : 4 * word + 4]) for word in range(SEED_WORDS)]


def scramble(word: int) -> int:
    # The multiplier has 27 bits, so that no product overflows a 64-bit integer.
    for _ in range(2):
        word = (word ^ word >> 16) * 0x45D9F3B & WORD
    return word ^ word >> 16


def seed_streams(streams: Ints, seed: Ints, game: int) -> None:
    for index in range(STREAMS_SIZE):
        mixed = scramble(seed[index % SEED_WORDS] ^ scramble(index + 1 + (game >> 32 << 8)))
        streams[index] = scramble(mixed ^ scramble((game + seed[0]) & WORD))


def rotated(word: int, by: int) -> int:
    return (word << by | word >> (32 - by)) & WORD


def draw(streams: Ints, stream: int) -> int:
    a, b, c, d = streams[stream], streams[stream + 1], streams[stream + 2], streams[stream + 3]
    c ^= a
    d ^= b
    streams[stream] = a ^ d
    streams[stream + 1] = b ^ c
    streams[stream + 2] = (c ^ b << 9) & WORD
    streams[stream + 3] = rotated(d, 11)
    return rotated(b * 5 & WORD, 7) * 9 & WORD
