"""Variants in VCF. Only the first five columns are read, so a table of just those will do."""

import logging
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from motifprint.core.variants import Variant
from motifprint.errors import InputError
from motifprint.formats.genome import Genome
from motifprint.formats.text import (
    MISSING,
    bad_line,
    excerpt,
    joined_rows,
    numbered_lines,
    read_blocks,
    whole_number,
    whole_rows,
)

log = logging.getLogger(__name__)

TITLES = ["CHROM", "POS", "ID", "REF", "ALT"]
ALLELE = re.compile(r"[ACGTNRYSWKMBDHV]+")
SYMBOLIC = re.compile(r"<.*>|\*|\..*|.*\.|.*[\[\]].*")  # also a missing allele, and breakends
CONTIG_LENGTH = re.compile(r"##contig=<(?=.*\bID=([^,>]+))(?=.*\blength=(\d{1,15})\b)")
# Where the genome has an ambiguous base, VCF spells the first in the alphabet that it stands for.
CONCRETE = str.maketrans("RYSWKMBDHVU", "ACCAGACAAAT")


def read_variants(path: Path, genome: Genome) -> Iterator[Variant]:
    """One for each allele that is spelled out and lies on the genome, in the file's order.

    The whole file is checked before the first comes. They wait in a temporary file, so any number fit.
    """
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as waiting:
        waiting.writelines("\0".join(map(str, variant)) + "\n" for variant in _checked(path, genome))
        waiting.seek(0)
        for line in waiting:
            name, contig, start, ref, alt = line[:-1].split("\0")
            yield Variant(name, int(contig), int(start), ref, alt)


def is_in_genome(variant: Variant, genome: Genome) -> bool:
    """Whether the genome has the variant's reference allele."""
    bases = genome.fetch(variant.contig, variant.start, variant.start + len(variant.ref)).upper()
    return variant.ref in (bases, bases.translate(CONCRETE))


def _rows(path: Path, lengths: dict[str, int]) -> Iterator[tuple[int, list[str]]]:
    """The first five cells of each record. The contigs' lengths that the header states go into `lengths`."""
    width = 0  # of the header or the row above
    for number, line in numbered_lines(whole_rows(path, read_blocks(path))):
        line = line.replace('"', "").strip()  # spreadsheets quote cells with commas
        if stated := CONTIG_LENGTH.match(line):
            lengths[stated[1]] = int(stated[2])
        cells = line.split("\t" if line.count("\t") >= 4 else None)
        first = [cell.strip() for cell in cells[:5]]
        if first[:1] and first[0].upper().removeprefix("X.").lstrip("#") == TITLES[0]:  # R makes X. of #
            if [title.upper() for title in first[1:]] != TITLES[1:]:
                raise bad_line(path, number, f"the first columns must be {', '.join(TITLES)}. Reorder them.")
        elif not line or line.startswith("#"):
            continue
        elif len(cells) < 5:
            problem = f"{excerpt(line)} is not VCF. Give CHROM, POS, ID, REF and ALT, with tabs."
            raise bad_line(path, number, problem)
        elif _holds_two_rows(cells, width):
            raise joined_rows(path, number)
        else:
            yield number, first
        width = len(cells)
    if not width:
        raise InputError(f"{path} holds no variant and no #CHROM line. Is it VCF, and whole?")


def _holds_two_rows(cells: list[str], width: int) -> bool:
    """Whether POS, ID, REF and ALT come again past the usual end of a row."""
    return (
        0 < width <= len(cells) - 4
        and cells[width].isdecimal()
        and bool(ALLELE.match(cells[width + 2].upper()))
    )


def _alleles(path: Path, number: int, ref: str, alts: str) -> Iterator[str | None]:
    """None for an allele that is not spelled out."""
    for alt in alts.split(","):
        if ALLELE.fullmatch(alt.upper()):
            yield None if alt == "NA" and ref[0] != "N" else alt.upper()  # R's NA, though it spells bases
        elif SYMBOLIC.fullmatch(alt):
            yield None
        else:
            raise bad_line(path, number, f"ALT is {excerpt(alt)}, but must be bases, as VCF spells them.")


def _checked(path: Path, genome: Genome) -> Iterator[Variant]:
    contigs: dict[str, int] = {}
    lengths: dict[str, int] = {}
    counts = Counter[str]()
    for number, (name, position, key, ref, alts) in _rows(path, lengths):
        if (place := whole_number(position)) is None:
            raise bad_line(path, number, f"POS is {excerpt(position)}, but must be a whole number in digits.")
        if not ALLELE.fullmatch(ref := ref.upper()):
            raise bad_line(path, number, f"REF is {excerpt(ref)}, but must be bases. Is the file VCF?")
        for alt in _alleles(path, number, ref, alts):
            if alt is None:
                counts["symbolic"] += 1
                continue
            if name not in contigs:
                contigs[name] = genome.number(name)
                if contigs[name] >= 0 and name in lengths:
                    genome.check_lengths(path, {name: lengths[name]})
            variant = Variant("" if key == "." or key in MISSING else key, contigs[name], place - 1, ref, alt)
            if variant.contig < 0:
                counts["other_contig"] += 1
            elif not 0 <= variant.start <= genome.lengths[variant.contig] - len(ref):
                counts["past_end"] += 1
            else:
                counts["same" if is_in_genome(variant, genome) else "differing"] += 1
                yield variant
    if contigs:
        genome.match_contigs(path, contigs)
    _report(path, counts, genome)


def _report(path: Path, counts: Counter[str], genome: Genome) -> None:
    if (wrong := counts["differing"] + counts["past_end"]) > counts["same"]:
        raise InputError(
            f"for {wrong} of {wrong + counts['same']} alleles of {path}, REF is not what {genome.source} "
            "has there. Give files of one assembly."
        )
    if counts["symbolic"]:
        log.warning("%s: skipped %d symbolic or missing alleles.", path, counts["symbolic"])
    if skipped := counts["other_contig"] + counts["past_end"]:
        log.warning("%s: skipped %d alleles that are not on the genome.", path, skipped)
    if differing := counts["differing"]:
        log.warning("%s: for %d alleles, REF differs from the genome; it was used as given.", path, differing)
    if not counts["same"]:
        log.warning("%s has no allele to score.", path)
