"""The best score of a matrix in each sequence: the step that the search repeats thousands of times.

A sequence is read in words of three bases. For each word a table holds what it adds to the scores of eight
neighbouring places on both strands, so one vector addition does the work of 48 look-ups. A score carries a
label of its place and strand in its lowest bits, and so one maximum finds all three.
"""

import numpy as np

from motifprint.core.arrays import Bases, Floats, Ints, Mask
from motifprint.core.dna import N
from motifprint.core.jit import jit
from motifprint.core.kmers import kmer_codes
from motifprint.core.lanes import LANES, add, highest, load, maximum, store

STEPS = 20  # of a score, in one bit
NO_SITE = -(1 << 15)  # steps: the score of an unknown base

WORD, LETTERS = 3, N + 1
TABLE = LETTERS**WORD * LANES  # numbers
BLOCK = LANES // 2  # places in a vector
STRIDE = 3 * BLOCK  # places in a pass: three sums at once keep the processor busy
STRETCH, LABEL_BITS = 10 * STRIDE, 9  # places that the labels tell apart

# Where the sums start: at the labels of a stretch, and past its end at no site.
_LABELS = np.r_[np.arange(2 * STRETCH), np.full(2 * STRIDE, 2 * NO_SITE << LABEL_BITS)].astype(np.int32)


def number_words(bases: Bases) -> Bases:
    """The word that starts at each place, and as many more as the last pass may read."""
    return kmer_codes(np.concatenate([bases, np.full(STRIDE + WORD, N, np.uint8)]), WORD)


def word_tables(weights: Floats) -> Ints:
    """[words that a block's sites cover, TABLE]. `weights` are log odds in bits: [width, 4]."""
    size = -(-(len(weights) + BLOCK - 1) // WORD) * TABLE
    room = np.empty(size + LANES, np.int32)
    tables = room[-room.ctypes.data // 4 % LANES :][:size].reshape(-1, TABLE)  # no vector in two cache lines
    _fill(np.ascontiguousarray(weights, np.float64), tables)
    return tables


@jit
def _fill(weights: Floats, tables: Ints) -> None:
    width = len(weights)
    terms = np.zeros((len(tables) * WORD, LETTERS, LANES), np.int32)  # of each base that the sites cover
    for place in range(BLOCK):
        for column in range(width):
            for base in range(LETTERS):
                term = NO_SITE if base == N else round(STEPS * weights[column, base])
                terms[place + column, base, 2 * place] = term << LABEL_BITS
                terms[place + width - 1 - column, N if base == N else 3 - base, 2 * place + 1] = (
                    term << LABEL_BITS
                )
    for part in range(len(tables)):
        for word in range(LETTERS**WORD):
            first = part * WORD * LETTERS
            total = load(terms, (first + word // LETTERS**2) * LANES)
            total = add(total, load(terms, (first + LETTERS + word // LETTERS % LETTERS) * LANES))
            total = add(total, load(terms, (first + 2 * LETTERS + word % LETTERS) * LANES))
            store(tables, part * TABLE + word * LANES, total)


@jit
def scan(
    words: Bases, bounds: Ints, tables: Ints, width: int, score: Floats, start: Ints, reverse: Mask
) -> None:
    """Fills the last three, with one value for each sequence. A `range` with a step is a third slower."""
    for row in range(len(score)):
        place, stop = bounds[row], bounds[row + 1] - width
        steps, best = NO_SITE, 2 * place
        while place < stop:
            end, top = min(place + STRETCH, stop), load(_LABELS, 2 * STRETCH)
            while place < end:
                label = 2 * (place - end + STRETCH)
                a, b, c = load(_LABELS, label), load(_LABELS, label + LANES), load(_LABELS, label + 2 * LANES)
                for part in range(len(tables)):
                    at, table = place + WORD * part, part * TABLE
                    a = add(a, load(tables, table + words[np.uint64(at)] * LANES))
                    b = add(b, load(tables, table + words[np.uint64(at + BLOCK)] * LANES))
                    c = add(c, load(tables, table + words[np.uint64(at + 2 * BLOCK)] * LANES))
                top = maximum(maximum(top, a), maximum(b, c))
                place += STRIDE
            found = highest(top)
            if found >> LABEL_BITS > steps:
                steps, best = found >> LABEL_BITS, 2 * (end - STRETCH) + found % (1 << LABEL_BITS)
        score[row], start[row], reverse[row] = steps / STEPS, best >> 1, best & 1
