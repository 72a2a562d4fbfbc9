"""A page of text, tables and pictures, and its HTML. All text is escaped, so no part can carry markup."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

TEMPLATES = files("motifprint.report") / "templates"
ASSET_PREFIX = "motifprint-"


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["plain", "strong", "note", "number"] = "plain"


def note(text: str) -> Text:
    return Text(text, "note")


def strong(text: str) -> Text:
    return Text(text, "strong")


@dataclass(frozen=True)
class Picture:
    png: bytes
    description: str  # for those who cannot see it
    width: int  # pixels, as shown
    height: int


@dataclass(frozen=True)
class Cell:
    parts: Sequence["Text | Picture | Table"]
    order: float | None = None  # what the column sorts by, if not by its text


@dataclass(frozen=True)
class Table:
    header: Sequence[str]  # a table without one only aligns its cells
    rows: Sequence[Sequence[Cell | str]]
    sortable: bool = False


@dataclass(frozen=True)
class Section:
    """A part of the page, with what it adds to the summary at the top."""

    title: str
    parts: Sequence[Text | Picture | Table]
    findings: Sequence[str] = ()
    warnings: Sequence[str] = ()


def inline_page(title: str, sections: Sequence[Section]) -> str:
    """One file that holds its pictures, its style and its script."""
    return _render(title, sections, lambda png, _: f"data:image/png;base64,{b64encode(png).decode()}", True)


def linked_page(title: str, sections: Sequence[Section], folder: Path, link: str) -> str:
    """Write pictures, style and script to `folder`, which the page reaches by the relative path `link`.

    Galaxy removes pictures that are inline, and shows an inline style or script as text.
    """

    def store(content: bytes, suffix: str) -> str:
        name = f"{ASSET_PREFIX}{sha256(content).hexdigest()[:16]}{suffix}"
        (folder / name).write_bytes(content)
        return quote(Path(link, name).as_posix())

    return _render(title, sections, store, False)


def _render(
    title: str, sections: Sequence[Section], address: Callable[[bytes, str], str], inline: bool
) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(isinstance=isinstance, Text=Text, Picture=Picture)
    return environment.from_string((TEMPLATES / "page.html").read_text("utf-8")).render(
        title=title,
        findings=[finding for section in sections for finding in section.findings],
        warnings=[warning for section in sections for warning in section.warnings],
        sections=[section for section in sections if section.parts],
        style=(TEMPLATES / "page.css").read_text("utf-8"),
        script=(TEMPLATES / "sort.js").read_text("utf-8"),
        address=address,
        inline=inline,
    )
