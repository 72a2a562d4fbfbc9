"""What all of score's tables share: they are made a chunk at a time, and give scores in full."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from motifprint.core.progress import tqdm

T = TypeVar("T")

CHUNK_BASES = 500_000  # read, scored and written at a time


def chunks(items: Iterable[T], bases: Callable[[T], int]) -> Iterator[list[T]]:
    chunk, total = [], 0
    with tqdm(desc="Scoring", unit="bp", unit_scale=True, leave=False, disable=None) as bar:
        for item in items:
            chunk.append(item)
            if (total := total + bases(item)) >= CHUNK_BASES:
                yield chunk
                bar.update(total)
                chunk, total = [], 0
        if chunk:
            yield chunk


def precise(score: float) -> str:
    """With enough digits to rank the strongest sites, whose scores all start 0.9999."""
    return f"{score:.10g}"
