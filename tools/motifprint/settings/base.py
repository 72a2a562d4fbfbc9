"""How a setting is declared, checked and switched to its published value."""

import math
import os
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Self, TypeVar, get_args, get_origin

from motifprint.errors import InputError

T = TypeVar("T")
Device = Literal["auto", "cpu", "cuda"]


def setting(default: T, help: str, *, paper: T | None = None, low: float = 0, high: float = math.inf) -> T:
    """Declare a field: its help, the value that --paper gives it and, for a number, its range."""
    return field(default=default, metadata={"help": help, "paper": paper, "low": low, "high": high})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True, kw_only=True)
class Settings:
    def __post_init__(self) -> None:
        for option in fields(self):
            value, low, high = getattr(self, option.name), option.metadata["low"], option.metadata["high"]
            if get_origin(option.type) is Literal and value not in get_args(option.type):
                choices = ", ".join(get_args(option.type))
                raise InputError(f"{flag(option.name)} is {value!r}, but must be one of {choices}.")
            if option.type in (int, float) and not low <= value <= high:
                limit = f"at most {high}" if value > high else f"at least {low}"
                raise InputError(f"{flag(option.name)} is {value}, but must be {limit}.")

    @classmethod
    def paper(cls, **changes: Any) -> Self:
        """The settings as published, but for `changes`."""
        published = {f.name: f.metadata["paper"] for f in fields(cls) if f.metadata["paper"] is not None}
        return cls(**published | changes)


@dataclass(frozen=True, kw_only=True)
class Seeded(Settings):
    seed: int = setting(0, "Seed of everything that is random.", high=2**32 - 1)


@dataclass(frozen=True, kw_only=True)
class OnDevice(Settings):
    device: Device = setting("auto", "Where the model runs; auto takes a GPU if there is one.")


def thread_count() -> int:
    """The threads that a step may use: what --threads put in OMP_NUM_THREADS, or else all allowed cores."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    asked = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()  # OpenMP takes a list, for nesting
    return (int(asked) if asked.isdecimal() else 0) or cores or 1
