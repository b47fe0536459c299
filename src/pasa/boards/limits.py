"""How much of a file is read. Anything larger is refused before the work begins."""

MIB = 2**20

MAX_FILE_BYTES = MIB
MAX_UNPACKED_BYTES = 4 * MIB
MOST_SHEETS = 20
MOST_LINES = 30_000
LONGEST_LINE = 200_000
MOST_CELLS = 300_000
MOST_VALUES = 100_000
DEEPEST_NESTING = 20
MOST_NOTES = 20
