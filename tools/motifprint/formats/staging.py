"""Outputs that appear whole or not at all."""

import errno
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import overload

from motifprint.errors import InputError, MotifprintError
from motifprint.formats.publishing import flush, one_job_at_a_time, renames, swap
from motifprint.formats.scratch import HIDDEN, PREFIX, scratch_folder

log = logging.getLogger(__name__)

OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
LISTING = f"{HIDDEN}run"  # sorts before the files that it lists, so it is there whenever one of them is
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NEARLY_FULL = 1 << 20  # bytes


@dataclass(frozen=True)
class Draft:
    path: Path
    target: Path
    outdated: Callable[[], Iterable[Path]]  # asked again at the end, since another job may have ended first


class Stage:
    """Hands out paths to write to, in hidden folders beside their targets."""

    def __init__(self, inputs: list[Path], scratch: ExitStack) -> None:
        self.inputs, self.scratch = inputs, scratch
        self.drafts: list[Draft] = []

    @overload
    def file(self, target: Path) -> Path: ...
    @overload
    def file(self, target: Path | None) -> Path | None: ...
    def file(self, target: Path | None) -> Path | None:
        if target is None:
            return None
        if target.is_dir():
            raise InputError(f"{target} is a folder. Give a file's name as the output.")
        if _is_stream(target):
            return self._draft(target, Path(tempfile.gettempdir()))
        self._spare_inputs([target])
        return self._draft(target.resolve(), target.resolve().parent)

    @overload
    def folder(self, target: Path, replaces: Iterable[str]) -> Path: ...
    @overload
    def folder(self, target: Path | None, replaces: Iterable[str]) -> Path | None: ...
    def folder(self, target: Path | None, replaces: Iterable[str]) -> Path | None:
        """A folder whose files join `target`. An earlier run's, matching the globs `replaces`, leave it."""
        if target is None:
            return None
        place, patterns = target.resolve(), list(replaces)
        return self._folder(target, lambda: (path for pattern in patterns for path in place.glob(pattern)))

    @contextmanager
    def listed_folder(self, target: Path) -> Iterator[Path]:
        """As `folder`, with a list of its files. The next run removes just those, so a user's own stay."""
        place = target.resolve()
        draft = self._folder(target, lambda: _listed(place))
        yield draft
        names = sorted(str(path.relative_to(draft)) for path in draft.rglob("*") if path.is_file())
        (draft / LISTING).write_text("".join(f"{name}\n" for name in names), encoding="utf-8")
        if not (place / LISTING).exists() and any((place / name).exists() for name in names):
            log.warning(
                "%s has earlier results but no %s, so any that this run does not replace stay there.",
                target,
                LISTING,
            )

    def publish(self) -> None:
        streams = [draft for draft in self.drafts if _is_stream(draft.target)]
        drafts = [draft for draft in self.drafts if draft not in streams]
        for draft in drafts:
            flush(draft.path)
        for draft in streams:  # first, since this cannot be undone and may fail
            _send(draft)
        with one_job_at_a_time(draft.target.parent for draft in drafts):
            new, earlier = list[tuple[Path, Path]](), dict[Path, Path]()
            for draft in drafts:
                moves = list(renames(draft.path, draft.target))
                replaced = [target for path, target in moves if path.is_file()]
                for path in filter(Path.is_file, {*replaced, *draft.outdated()} - earlier.keys()):
                    earlier[path] = draft.path.parents[1] / f"earlier-{len(earlier)}"
                new += moves
            self._spare_inputs(earlier)
            swap(earlier, new)
            for draft in drafts:
                _remove_emptied(earlier, draft.target)

    def full_folder(self) -> Path | None:
        """The folder, as the user knows it, of an output whose disk is full."""
        for draft in self.drafts:
            with suppress(OSError):
                if shutil.disk_usage(draft.path.parent).free < NEARLY_FULL:
                    return _visible(draft.path)
        return None

    def _spare_inputs(self, outputs: Iterable[Path]) -> None:
        inputs = [path for path in self.inputs if path.exists()]
        for output in outputs:
            if output.exists() and any(output.samefile(path) for path in inputs):
                raise InputError(f"{output} is both an input and an output. Give the output another place.")

    def _folder(self, target: Path, outdated: Callable[[], Iterable[Path]]) -> Path:
        if target.exists() and not target.is_dir():
            raise InputError(f"{target} is a file. Give a folder's name as the output.")
        self._spare_inputs(outdated())
        target = target.resolve()
        draft = self._draft(target, target if target.exists() else target.parent, outdated)
        draft.mkdir()
        return draft

    def _draft(self, target: Path, parent: Path, outdated: Callable[[], Iterable[Path]] = tuple) -> Path:
        if any(target == other.target for other in self.drafts) and not _is_stream(target):
            raise InputError(f"{target} is given for two outputs. Give each its own name.")
        try:
            parent.mkdir(parents=True, exist_ok=True)
            folder = self.scratch.enter_context(scratch_folder(parent)) / "new"
            folder.mkdir()
        except OSError as error:
            if error.errno in NO_ROOM:
                raise _no_room(_visible(parent)) from None
            raise InputError(f"cannot write {target}: {error.strerror}. Choose another place.") from None
        self.drafts.append(Draft(folder / (target.name or "root"), target, outdated))
        return self.drafts[-1].path


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo() or str(path).startswith(OPEN_FILES)


def _send(draft: Draft) -> None:
    if not draft.path.exists():
        return
    try:
        with draft.path.open("rb") as content, draft.target.open("ab") as stream:  # stdout may be appending
            shutil.copyfileobj(content, stream)
    except OSError as error:
        raise MotifprintError(f"cannot write {draft.target}: {error.strerror}.") from None


def _listed(folder: Path) -> list[Path]:
    listing = folder / LISTING
    names = map(Path, listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else ())
    return [listing, *(folder / name for name in names if not name.is_absolute() and ".." not in name.parts)]


def _remove_emptied(removed: Iterable[Path], target: Path) -> None:
    subfolders = {folder for path in removed for folder in path.parents if target in folder.parents}
    for folder in sorted(subfolders, reverse=True):
        with suppress(OSError):  # it still holds something
            folder.rmdir()


def _visible(path: Path) -> Path:
    """The folder that holds the outermost scratch folder of `path`."""
    return next((part.parent for part in reversed(path.parents) if part.name.startswith(PREFIX)), path)


def _no_room(folder: Path) -> MotifprintError:
    return MotifprintError(f"no space is left for {folder}. Make room there, or choose another place.")


def check_inputs(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() or not os.access(path, os.R_OK):
            cause = (
                "is a folder" if path.is_dir() else "may not be read" if path.exists() else "does not exist"
            )
            raise InputError(f"{path} {cause}. Check the path.")


@contextmanager
def staging(*inputs: Path | None) -> Iterator[Stage]:
    """Check that the inputs can be read, and publish the staged outputs if the block ends well."""
    with ExitStack() as scratch:
        stage = Stage([path for path in inputs if path is not None], scratch)
        check_inputs(*stage.inputs)
        try:
            yield stage
            stage.publish()
        except OSError as error:
            # An error in writing names no file, and numpy's not even its cause.
            if error.errno in (errno.ENOSPC, None) and (folder := stage.full_folder()):
                raise _no_room(folder) from error
            raise
