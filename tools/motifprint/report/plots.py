"""The report's pictures. Users' names stay out of them, since their font lacks most scripts."""

import struct
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from motifprint.core.arrays import Floats, Ints, moving_mean
from motifprint.core.motif import Motif
from motifprint.report.logos import draw_motif
from motifprint.report.page import Picture

BLUE, ORANGE, GREY, PALE = "#255c99", "#d97706", "#8894a2", "#e3ebf4"
PIXELS_PER_INCH = 96
SHARPNESS = 2  # pixels drawn for each one shown, for dense screens and print
PIXELS_PER_BASE, WIDEST_LOGO = 13, 300
SMOOTHING = 2  # bp on each side


def new_axes(width: int, height: int, margins: tuple[int, int, int, int], **options: Any) -> Axes:
    """All in pixels; the margins are left, bottom, right and top."""
    left, bottom, right, top = margins
    figure = Figure((width / PIXELS_PER_INCH, height / PIXELS_PER_INCH), SHARPNESS * PIXELS_PER_INCH)
    box = (left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height)
    axes: Axes = figure.add_axes(box, **options)
    for side in {"top", "right"} & set(axes.spines):
        axes.spines[side].set_visible(False)
    axes.tick_params(labelsize=8, length=2, pad=2)
    return axes


def chart(title: str, x: str, y: str, width: int = 300) -> Axes:
    axes = new_axes(width, 260, (56, 42, 12, 28))
    axes.set_title(title, fontsize=10)
    axes.set_xlabel(x, fontsize=9)
    axes.set_ylabel(y, fontsize=9)
    return axes


def picture(axes: Axes, description: str) -> Picture:
    buffer, figure = BytesIO(), axes.get_figure(root=True)
    assert figure
    figure.savefig(buffer, format="png", metadata={"Software": None})
    return png_picture(buffer.getvalue(), description)


def png_picture(png: bytes, description: str, sharpness: float = SHARPNESS) -> Picture:
    width, height = struct.unpack(">II", png[16:24])
    return Picture(png, description, round(width / sharpness), round(height / sharpness))


def logo(motif: Motif, start: int, span: tuple[int, int], height: int) -> Picture:
    """The logo from position `start` on, in a frame over `span`, so that logos in one frame align."""
    axes = new_axes(min(PIXELS_PER_BASE * (span[1] - span[0]), WIDEST_LOGO), height, (0, 0, 0, 0))
    draw_motif(axes, motif, start)
    axes.set_xlim(span[0] - 0.5, span[1] - 0.5)
    axes.set_axis_off()
    return picture(axes, f"Logo of {motif.consensus}")


def position_histogram(counts: Ints) -> Picture:
    axes = new_axes(120, 64, (12, 16, 12, 2), yticks=[], xlim=(0, 1))
    axes.stairs(counts, np.linspace(0, 1, len(counts) + 1), fill=True, color=BLUE)
    axes.set_xticks([0, 0.5, 1], ["5'", "centre", "3'"])
    axes.spines["left"].set_visible(False)
    return picture(axes, "Where in the sequences the sites lie")


def around_sites(width: int, height: int, length: int, motif_width: int) -> tuple[Axes, Ints]:
    """Axes for a profile of that length, with the motif as a band, and the profile's positions."""
    radius = length // 2
    axes = new_axes(width, height, (30, 16, 6, 5), xlim=(-radius, radius), xticks=[-40, 0, 40])
    axes.axvspan(-(motif_width // 2) - 0.5, (motif_width + 1) // 2 - 0.5, color=PALE, linewidth=0)
    axes.locator_params(axis="y", nbins=3)
    return axes, np.arange(-radius, radius + 1)


def smoothed(cuts: Floats) -> Floats:
    """Along the last axis, since single positions have few cuts, and jump."""
    return moving_mean(cuts, SMOOTHING) / moving_mean(np.ones(cuts.shape[-1]), SMOOTHING)


def site_profile(values: Floats, motif_width: int, of: Literal["cuts", "scores"]) -> Picture:
    axes, positions = around_sites(200, 84, len(values), motif_width)
    if of == "cuts":
        axes.plot(positions, values, color=GREY, linewidth=0.5)
        values = smoothed(values)
        axes.set_ylim(0, max(2, 1.1 * values.max()))
    axes.plot(positions, values, color=BLUE, linewidth=1.2)
    return picture(axes, f"Mean {of} around the sites")


def gap_histogram(counts: Sequence[int], best: int | None) -> Picture:
    axes = new_axes(240, 76, (30, 16, 10, 5), xlim=(-1, len(counts)))
    axes.stairs(counts, np.arange(len(counts) + 1) - 0.5, fill=True, color=GREY)
    if best is not None:
        axes.bar(best, counts[best], 1, color=BLUE)
    axes.locator_params(axis="y", nbins=2, integer=True)
    return picture(axes, "Pairs of sites by the gap between them")


def curve(
    title: str, x: tuple[str, ArrayLike], y: tuple[str, ArrayLike], chance: tuple[float, float]
) -> Picture:
    """A ROC or precision-recall curve, with the line that guessing gives."""
    axes = chart(title, x[0], y[0])
    axes.plot([0, 1], chance, color=GREY, linestyle="--", linewidth=1, label="guessing")
    axes.plot(x[1], y[1], color=BLUE, label="model")
    axes.set(xlim=(-0.01, 1.01), ylim=(0, 1.02))
    axes.legend(loc="lower right", fontsize=8, frameon=False)
    return picture(axes, title)


def radar(title: str, spokes: Mapping[str, float]) -> Picture:
    axes = new_axes(320, 260, (60, 26, 60, 52), polar=True, theta_offset=np.pi / 2, theta_direction=-1)
    angles = np.linspace(0, 2 * np.pi, len(spokes), endpoint=False)
    axes.fill(angles, np.maximum(list(spokes.values()), 0), facecolor=PALE, edgecolor=BLUE, linewidth=1.5)
    axes.set(ylim=(0, 1), yticks=[0.5, 1])
    axes.set_xticks(angles, list(spokes))
    axes.tick_params(axis="x", pad=5)
    axes.set_title(title, fontsize=10, y=1.16)
    return picture(axes, title)


def training_curve(
    title: str, epochs: Sequence[int], lines: Mapping[str, Sequence[float]], kept: int
) -> Picture:
    axes = chart(title, "Epoch", "")
    for (label, values), colour in zip(lines.items(), (BLUE, ORANGE), strict=False):
        axes.plot(epochs, values, color=colour, label=label, marker=".", markersize=4)
    axes.axvline(kept, color=GREY, linestyle="--", linewidth=1, label="epoch kept")
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.legend(fontsize=8, frameon=False)
    return picture(axes, f"{title} by epoch")


def fragment_sizes(counts: Floats) -> Picture:
    axes = chart("Fragment sizes", "Length (bp)", "Share of fragments (%)", width=420)
    axes.stairs(100 * counts / counts.sum(), fill=True, color=BLUE)
    axes.set_xlim(0, len(counts))
    return picture(axes, "Fragment sizes")
