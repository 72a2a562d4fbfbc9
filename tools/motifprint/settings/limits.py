"""The sizes of file that the readers take. Those that a method needs stand with its settings.

Each is far above real use, and docs/formats.md lists both kinds.
"""

LONGEST_LINE = 100_000_000  # characters: a row of a VCF with a million samples fits
LONGEST_ID = 1_000  # characters
LONGEST_CONTIG = 2**31 - 1  # bp, as in SAM
MOST_CONTIGS = 5_000_000  # `along_genome` has room for 2 ** 23
MOST_LINES = 20_000_000  # of intervals or motifs, which are held in memory
MOST_CHARACTERS = 2_000_000_000  # of a file to learn from: `find_repeats` keeps positions in 31 bits
MOST_MOTIFS = 100_000
MOST_SHEET_LINES = 10_000
