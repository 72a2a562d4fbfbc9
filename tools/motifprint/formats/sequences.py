"""Sequences: FASTA, `>id SEQUENCE label` lines, and tables with a sequence column."""

import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from motifprint.core.dataset import Sample
from motifprint.core.dna import N, Sequences
from motifprint.errors import InputError
from motifprint.formats.tables import read_table
from motifprint.formats.text import (
    MISSING,
    Block,
    bad_line,
    excerpt,
    joined_rows,
    limited_blocks,
    numbered_lines,
)
from motifprint.settings.dataset import LONGEST_SEQUENCE
from motifprint.settings.limits import LONGEST_CONTIG, LONGEST_ID, MOST_CHARACTERS

log = logging.getLogger(__name__)

IUPAC = b"ACGTURYSWKMBDHVNX-."
DNA = IUPAC + IUPAC.lower()
LABEL = re.compile(r"[01](\.0*)?(e\+00)?|true|false", re.IGNORECASE)  # as R, pandas and numpy write them
ID_TITLES, SEQUENCE_TITLES, LABEL_TITLES = ("id", "eventid", "name"), ("seq", "sequence"), ("label", "bound")
HEADER = re.compile(r">(.*)")  # also within a line, where `cat` joined a file that lacks its last newline
COMMENT = re.compile(r"^[ \t]*[#;].*", re.MULTILINE)
CHUNK = 50_000  # records held as text at a time


class Record(NamedTuple):
    id: str
    text: str
    label: bool | None


def read_records(path: Path, most_characters: float = math.inf) -> Iterator[Record]:
    """Stream the records of a file in any of the three layouts."""
    blocks = limited_blocks(path, characters=most_characters, longest_line=LONGEST_CONTIG)
    head = next(blocks)
    is_fasta = _without_comments(head.text).lstrip().startswith(">")
    return (_read_fasta if is_fasta else _read_table)(path, chain([head], blocks))


def read_labelled(
    sequences: Sequence[Path], negatives: Path | None = None, most_characters: float = math.inf
) -> Iterator[Record]:
    """The records of all files. If `negatives` is given, unlabelled `sequences` count as bound."""
    for path in sequences:
        for record in read_records(path, most_characters):
            yield Record(record.id, record.text, True) if negatives and record.label is None else record
    for record in read_records(negatives, most_characters) if negatives else ():
        if record.label:
            raise InputError(
                f"{negatives} is given as negatives, but {excerpt(record.id)} has the label 1. "
                "Give a labelled file as --sequences."
            )
        yield Record(record.id, record.text, False)


def read_sample(sequences: Sequence[Path], negatives: Path | None = None) -> Sample:
    """Whole files, to learn from. Sequences without a label count as bound."""
    named = ", ".join(str(path) for path in (*sequences, negatives) if path)
    sample = gather(_short(named, read_labelled(sequences, negatives, MOST_CHARACTERS)))
    if sequences and not sample.labels.any():
        raise InputError(f"{named}: every label is 0. Give bound sequences too.")
    if sample.sequences.bases.min() == N:
        raise InputError(f"{named}: no base is A, C, G or T. Were the sequences masked, or cut from gaps?")
    return sample


def gather(records: Iterator[Record]) -> Sample:
    ids: list[str] = []
    parts, labels = [], []
    while chunk := list(islice(records, CHUNK)):
        ids += [record.id for record in chunk]
        labels += [record.label is not False for record in chunk]
        parts.append(Sequences.from_text(record.text for record in chunk))
    return Sample(ids, Sequences.join(parts), np.array(labels))


def write_fasta(path: Path, ids: Iterable[str], texts: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f">{name}\n{text}\n" for name, text in zip(ids, texts, strict=True))


def _short(named: str, records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        if len(record.text) > LONGEST_SEQUENCE:
            raise InputError(
                f"{named}: sequence {excerpt(record.id)} has {len(record.text):,} bp, and the limit is "
                f"{LONGEST_SEQUENCE:,}. Cut windows from a genome with footprint-merge."
            )
        yield record


def _without_comments(text: str) -> str:
    return COMMENT.sub("", text) if "#" in text or ";" in text else text


def _read_fasta(path: Path, blocks: Iterable[Block]) -> Iterator[Record]:
    at, header, body = 0, "", list[str]()
    for number, text in blocks:
        rest, *pieces = HEADER.split(_without_comments(text))
        body.append(rest.replace("\n", ""))
        for title, lines in zip(pieces[::2], pieces[1::2], strict=True):
            if at:
                yield _fasta_record(path, at, header, "".join(body))
            number += rest.count("\n")
            at, header, body, rest = number, title, [lines.replace("\n", "")], lines
    yield _fasta_record(path, at, header, "".join(body))


def _fasta_record(path: Path, number: int, header: str, body: str) -> Record:
    name, *words = header.split() or [f"line{number}"]
    if len(words) < 2 or body.strip():
        return Record(_id(path, number, name), _dna(path, number, body), None)
    if ">" in "".join(words):
        raise joined_rows(path, number)
    return Record(_id(path, number, name), _dna(path, number, words[-2]), _label(path, number, words[-1]))


def _read_table(path: Path, blocks: Iterable[Block]) -> Iterator[Record]:
    lines = numbered_lines(blocks)
    number, line = next(lines)
    table = read_table(
        path, chain([(number, line)], lines), lambda found: not found.isdisjoint(SEQUENCE_TITLES)
    )
    if not table or (text := table.column(*SEQUENCE_TITLES)) is None:
        problem = f"{excerpt(line)} starts neither FASTA ('>id') nor a table with a seq column."
        raise bad_line(path, number, problem)
    name, label = table.column(*ID_TITLES), table.column(*LABEL_TITLES)
    if label is None and (unused := set(table.titles) - {"", *ID_TITLES, *SEQUENCE_TITLES}):
        log.warning("%s has no labels. If %s holds them, name it label.", path, excerpt(min(unused)))
    count, last = 0, max(text, name or 0, label or 0)
    for count, (number, row) in enumerate(table.rows, 1):
        if len(row) <= last:
            problem = f"the row has {len(row)} columns, but the header has {len(table.titles)}."
            raise bad_line(path, number, problem)
        given = "" if name is None else "_".join(row[name].split())
        yield Record(
            _id(path, number, given or f"row{count}"),
            _dna(path, number, "" if row[text] in MISSING else row[text]),  # N and A are bases too
            None if label is None else _label(path, number, row[label]),
        )
    if not count:
        raise InputError(f"{path} has a header but no sequence. Check the step that made it.")


def _id(path: Path, number: int, text: str) -> str:
    if len(text) > LONGEST_ID:
        raise bad_line(path, number, f"the id is longer than the limit of {LONGEST_ID:,} characters.")
    return text


def _dna(path: Path, number: int, text: str) -> str:
    if len(text) > LONGEST_CONTIG:
        raise bad_line(path, number, f"the sequence is longer than the limit of {LONGEST_CONTIG:,} bp.")
    if text.encode().translate(None, DNA):
        text = "".join(text.split())
        if foreign := text.encode().translate(None, DNA).decode():
            raise bad_line(
                path, number, f"the sequence holds {foreign[0]!r}, which is no base. Give DNA, not protein."
            )
    if not text:
        raise bad_line(path, number, "the record has no sequence. Is the file cut short?")
    return text


def _label(path: Path, number: int, text: str) -> bool:
    if not LABEL.fullmatch(text):
        raise bad_line(path, number, f"the label is {excerpt(text)}, but must be 0 or 1.")
    return text[0] in "1tT"
