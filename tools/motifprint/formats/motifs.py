"""Motif files: MEME (minimal, full, STREME), JASPAR and HOMER. Only MEME is written."""

import logging
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from motifprint.core.arrays import Floats
from motifprint.core.motif import UNIFORM, UNKNOWN_SITES, Motif
from motifprint.core.names import distinct
from motifprint.core.statistics import parse_log, scientific
from motifprint.errors import InputError
from motifprint.formats.text import Line, bad_line, excerpt, limited_blocks, numbered_lines
from motifprint.settings.limits import MOST_LINES, MOST_MOTIFS
from motifprint.settings.match_motifs import WIDEST_MOTIF

log = logging.getLogger(__name__)

HEAD = 50  # lines within which a file must show its format
ROUNDING = 0.025  # how far from 1 four probabilities may sum, if they are written with two decimals
MATRIX_TITLE = "letter-probability"
MEME_START = re.compile(r"MEME version|MOTIF\s")
NUMBER_START = re.compile(r"[-+]?\.?\d")
MATRIX_ROW = re.compile(r"[-+]?\.?\d|(\S+\s+){3}[-+]?\.?\d\S*$")  # also one whose first number is spoilt
MOST_COUNTS = 1e12
BASE_START = re.compile(r"[ACGTU](?=[\s\[:|])", re.IGNORECASE)


def read_motifs(path: Path) -> list[Motif]:
    """The motifs of a file in any of the formats, under names that differ. A MEME file may hold none."""
    stripped = ((number, line.strip()) for number, line in numbered_lines(limited_blocks(path, MOST_LINES)))
    lines = (line for line in stripped if line[1][0] != "#")
    head = list(islice(lines, HEAD))
    if head and head[0][1].startswith(">"):
        parse, start = _bare_motif, re.compile(">")
    elif any(MEME_START.match(line) for _, line in head):
        parse, start = _meme_motif, re.compile(r"MOTIF(\s|$)")
    else:
        raise InputError(
            f"{path} is not a motif file. Give motifs as MEME text (not XML or HTML), JASPAR or HOMER."
        )
    blocks = list(islice(_blocks(path, chain(head, lines), start), MOST_MOTIFS + 1))
    if len(blocks) > MOST_MOTIFS:
        raise InputError(f"{path} has more motifs than the limit of {MOST_MOTIFS:,}. Split it.")
    return _distinctly_named(path, [parse(path, *block) for block in blocks])


def write_meme(path: Path, motifs: Iterable[Motif], background: Floats = UNIFORM) -> None:
    """The minimal MEME format. `background` holds the frequencies of A, C, G and T."""
    frequencies = " ".join(f"{base} {share:.5f}" for base, share in zip("ACGT", background, strict=True))
    lines = ["MEME version 5", "", "ALPHABET= ACGT", "", "strands: + -", ""]
    lines += ["Background letter frequencies", frequencies, ""]
    for motif in motifs:
        e_value = "" if motif.log_e is None else f" E= {scientific(motif.log_e)}"
        lines += [
            " ".join(["MOTIF", *("_".join(name.split()) for name in (motif.name, motif.alt_name) if name)]),
            f"letter-probability matrix: alength= 4 w= {motif.width} nsites= {motif.sites}{e_value}",
            *(" " + " ".join(f"{share:.6f}" for share in row) for row in motif.matrix),
            "",
        ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _blocks(path: Path, lines: Iterable[Line], start: re.Pattern[str]) -> Iterator[tuple[Line, list[Line]]]:
    """Each line that starts a motif, with the lines up to the next."""
    header: Line | None = None
    body: list[Line] = []
    matrices = 1  # since the last header, so that none may come before the first
    for line in lines:
        if start.match(line[1]):
            if header:
                yield header, body
            header, body, matrices = line, [], 0
            continue
        matrices += line[1].startswith(MATRIX_TITLE)
        follows_name = body and body[-1][1][0] == ">"
        if matrices > 1 or (follows_name and (NUMBER_START.match(line[1]) or BASE_START.match(line[1]))):
            raise bad_line(
                path,
                line[0],
                "this matrix has no MOTIF line of its own. Join only whole files of one format.",
            )
        body.append(line)
    if header:
        yield header, body


def _meme_motif(path: Path, header: Line, body: list[Line]) -> Motif:
    # Full MEME output goes on with "width = 15  sites = 50".
    name, *others = re.split(r"\swidth\s*=", header[1])[0].split()[1:] or [f"line{header[0]}"]
    first = next((i for i, line in enumerate(body) if line[1].startswith(MATRIX_TITLE)), None)
    if first is None:
        raise bad_line(
            path, header[0], f"{excerpt(name)} has no letter-probability matrix. Is the file cut short?"
        )
    number, title = body[first]
    stated = dict(re.findall(r"\b(\w+)\s*=\s*(\S+)", title))
    end = next((i for i in range(first + 1, len(body)) if not MATRIX_ROW.match(body[i][1])), len(body))
    matrix = _table(path, body[first], body[first + 1 : end], columns=4)
    try:
        width, sites = int(stated.get("w", len(matrix))), round(float(stated.get("nsites", 0)))
        log_e = parse_log(stated.get("E", "0"))
    except (ValueError, OverflowError):
        raise bad_line(path, number, "w=, nsites= and E= must each be followed by a number.") from None
    if width != len(matrix):
        raise bad_line(path, number, f"w= {width}, but {len(matrix)} rows follow. Is the file cut short?")
    _check_sums(path, body[first + 1 : end], matrix)
    return Motif(
        name,
        _probabilities(path, header, matrix),
        alt_name="" if others == ["MEME"] else " ".join(others),
        sites=sites if 0 < sites < MOST_COUNTS else UNKNOWN_SITES,
        log_e=log_e if math.isfinite(log_e) else None,  # databases write E= 0 for no E-value
    )


def _bare_motif(path: Path, header: Line, body: list[Line]) -> Motif:
    """A `>` line and a table: a row for each base (JASPAR) or for each position (HOMER)."""
    lettered = [line[0].upper().replace("U", "T") for _, line in body if BASE_START.match(line)]
    if lettered and (sorted(lettered) != list("ACGT") or len(body) != 4):
        raise bad_line(
            path, header[0], "the motif needs one row each for A, C, G and T. Is the file cut short?"
        )
    if lettered:
        rows = [(number, re.sub(r"[\[\]:|]", " ", line[1:])) for number, line in body]
        matrix = _table(path, header, rows)[np.argsort(lettered)].T
    else:
        matrix = _table(path, header, body, columns=None if len(body) == 4 else 4)
        # Four rows of four can be read either way. Positions are what sums to the same total.
        if matrix.shape[1] != 4 or (len(matrix) == 4 and np.ptp(matrix.sum(0)) < np.ptp(matrix.sum(1))):
            matrix = matrix.T
    total = float(matrix.sum(axis=1).max())
    counted = total > 1 + ROUNDING
    if not counted and total:
        _check_sums(
            path, body if len(body) == len(matrix) and not lettered else [header] * len(matrix), matrix
        )
    cells = [cell.strip() for cell in header[1][1:].split("\t" if "\t" in header[1] else None)]
    if len(cells) > 2 and NUMBER_START.match(cells[2]) and not counted:
        # HOMER: the consensus, a name such as GATA3(Zf)/Th2-ChIP-Seq/Homer, and a threshold.
        name, alt_name = cells[1], cells[1].split("/")[0] if "/Homer" in cells[1] else ""
    else:
        name, alt_name = cells[0] if cells else "", " ".join(cells[1:])
    sites = round(total) if counted else UNKNOWN_SITES
    return Motif(name or f"line{header[0]}", _probabilities(path, header, matrix), alt_name, sites)


def _table(path: Path, header: Line, rows: list[Line], columns: int | None = None) -> Floats:
    """Rows of `columns` numbers each, or of as many as the first has."""
    table = []
    for number, line in rows:
        try:
            table.append([float(cell) for cell in line.split()])
        except ValueError:
            raise bad_line(
                path, number, f"{excerpt(line)} is no row of a motif. Give numbers only."
            ) from None
        columns = columns or len(table[0])
        if len(table[-1]) != columns:
            raise bad_line(
                path,
                number,
                f"the row has {len(table[-1])} numbers, not {columns}. Give whole motifs of A, C, G and T.",
            )
        if not (min(table[-1], default=0) >= 0 and sum(table[-1]) < MOST_COUNTS):
            raise bad_line(path, number, "give counts or probabilities, which are finite and not negative.")
    if not table or not columns:
        raise bad_line(path, header[0], "the motif has no matrix. Is the file cut short?")
    return np.array(table)


def _check_sums(path: Path, places: list[Line], matrix: Floats) -> None:
    for (number, _), total in zip(places, matrix.sum(axis=1).tolist(), strict=True):
        if abs(total - 1) > ROUNDING:
            raise bad_line(path, number, f"the row sums to {total:g}. Give probabilities that sum to 1.")


def _probabilities(path: Path, header: Line, matrix: Floats) -> Floats:
    if len(matrix) > WIDEST_MOTIF:
        raise bad_line(
            path, header[0], f"the motif is {len(matrix)} bp wide, and the limit is {WIDEST_MOTIF}. Trim it."
        )
    totals = matrix.sum(axis=1, keepdims=True)
    if not totals.all():
        raise bad_line(path, header[0], "a position of the motif is 0 for all four bases. Remove it.")
    probabilities: Floats = matrix / totals
    return probabilities


def _distinctly_named(path: Path, motifs: list[Motif]) -> list[Motif]:
    """Tables refer to motifs by name."""
    names = distinct([motif.name for motif in motifs])
    if repeats := len(motifs) - len({motif.name for motif in motifs}):
        log.warning("%s: %d motifs repeat a name, and get a number after it.", path, repeats)
    return [
        motif if name == motif.name else replace(motif, name=name, alt_name=motif.label)
        for motif, name in zip(motifs, names, strict=True)
    ]
