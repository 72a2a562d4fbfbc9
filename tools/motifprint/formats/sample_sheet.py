"""The sample sheet of a study, as R, Excel or an editor saves it."""

import logging
import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from motifprint.errors import InputError
from motifprint.formats.tables import read_table
from motifprint.formats.text import MISSING, bad_line, excerpt, limited_blocks, numbered_lines
from motifprint.settings.limits import MOST_SHEET_LINES

log = logging.getLogger(__name__)

REQUIRED = ("sample", "condition")
BLOCKS = ("batch", "pair", "pairing", "donor")


@dataclass(frozen=True)
class StudySample:
    name: str
    condition: str
    blocks: tuple[str, ...]  # its batch, donor and the like
    reads: list[Path] = field(default_factory=list, compare=False)


def read_sheet(path: Path, reads: Sequence[Path] = (), names: Sequence[str] = ()) -> list[StudySample]:
    """The rows of one sample are pooled. `reads`, whose samples are `names`, replace the sheet's own."""
    if len(reads) != len(names):
        raise InputError(f"there are {len(reads)} --reads but {len(names)} --names. Name each file's sample.")
    samples: dict[str, StudySample] = {}
    for number, row in _rows(path, REQUIRED if reads else (*REQUIRED, "reads")):
        new = StudySample(
            row["sample"], row["condition"], tuple(row[title] for title in BLOCKS if title in row)
        )
        if samples.setdefault(new.name, new) != new:
            problem = (
                f"{excerpt(new.name)} had another condition or batch above. Give each sample its own name."
            )
            raise bad_line(path, number, problem)
        if not reads:
            samples[new.name].reads.append(_locate(path, number, row["reads"]))
    for file, name in zip(reads, names, strict=True):
        if name not in samples:
            raise InputError(
                f"{path} has no sample {excerpt(name)}, which is the name of {file}. Add its row."
            )
        samples[name].reads.append(file)
    _check(path, list(samples.values()))
    return list(samples.values())


def _rows(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The cells that are used, by title."""
    table = read_table(path, numbered_lines(limited_blocks(path, MOST_SHEET_LINES)), set(REQUIRED).issubset)
    if not table:
        raise InputError(
            f"{path} has no header with the columns sample and condition. Give the sample sheet."
        )
    used = [*required, *(title for title in BLOCKS if title in table.titles)]
    if lacking := next((title for title in used if table.column(title) is None), None):
        raise bad_line(path, table.line, f"the header needs one column {lacking!r}, but has 0.")
    if unused := [excerpt(title) for title in table.titles if title not in (*used, "reads", "")]:
        log.warning("%s: not used: %s. To pair samples, name the column batch.", path, ", ".join(unused))
    for number, cells in table.rows:
        row = dict(zip(table.titles, cells, strict=False))
        if empty := next((title for title in used if row.get(title, "") in MISSING), None):
            raise bad_line(path, number, f"the cell for {empty!r} is empty. Fill it in, or remove the row.")
        yield number, {title: row[title] for title in used}


def _locate(sheet: Path, number: int, text: str) -> Path:
    """A relative path starts from the sheet's folder or, if no file is there, from the working one."""
    for path in (sheet.parent / text, Path(text)):
        if os.path.exists(path):  # noqa: PTH110  # which, unlike Path's, takes any text for a name
            return path
    raise bad_line(sheet, number, f"there is no file {text[:200]!r}. Give its path from the sheet's folder.")


def _plain(label: str) -> str:
    """Without the differences that a reader of the sheet would not see or not mean."""
    return "".join(filter(str.isprintable, "".join(unicodedata.normalize("NFKC", label).casefold().split())))


def _check(path: Path, samples: Sequence[StudySample]) -> None:
    conditions = list(dict.fromkeys(sample.condition for sample in samples))
    if len(conditions) < 2:
        raise InputError(f"{path} has {len(samples)} samples in fewer than two conditions. Give two or more.")
    for labels in zip(*((sample.condition, *sample.blocks) for sample in samples), strict=True):
        spelled: dict[str, str] = {}
        for label in labels:
            if (other := spelled.setdefault(_plain(label), label)) != label:
                raise InputError(f"{path} has both {excerpt(other)} and {excerpt(label)}. Spell it one way.")
    owners: dict[Path, str] = {}
    for sample in samples:
        if not sample.reads:
            raise InputError(
                f"no file of --reads is named {excerpt(sample.name)}, which is a sample of {path}."
            )
        for file in sample.reads:
            if (other := owners.get(file.resolve(), "")) != "":
                raise InputError(
                    f"{path}: {file} is given for {excerpt(other)} and again for {excerpt(sample.name)}. "
                    "Give each file once: copies would look like replicates."
                )
            owners[file.resolve()] = sample.name
