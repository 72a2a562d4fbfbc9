"""The pictures of a study. Motifs and samples go by their numbers in the page's tables."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from motifprint.core.arrays import Floats, Ints, Mask
from motifprint.report.page import Picture
from motifprint.report.plots import BLUE, GREY, ORANGE, around_sites, chart, new_axes, picture, smoothed

# Of the conditions, the reference first. They differ in shape too, for those who see no colours.
COLOURS = (BLUE, ORANGE, "#109648", "#b5179e", "#d62839", "#00a3b4", "#6b4f2a", "#1c2530")
MARKERS = "os^Dv<>P"
ROW, WIDEST_MAP = 14, 480  # pixels


def _dots(axes: Axes, x: Floats, y: Floats, conditions: Ints, size: int) -> None:
    for number in np.unique(conditions):
        own, style = conditions == number, number % len(COLOURS)
        axes.scatter(x[own], y[own], size, COLOURS[style], marker=MARKERS[style], linewidths=0, clip_on=False)


def _number(axes: Axes, x: Floats, y: Floats, labels: Sequence[int]) -> None:
    """Each label takes the first corner of its dot that is free."""
    axes.autoscale_view()
    taken: list[Floats] = []
    corners = np.array([(7, 6), (-7, 6), (7, -7), (-7, -7), (15, 0), (-15, 0)])  # points
    for place, label in zip(zip(x, y, strict=True), labels, strict=True):
        spots = axes.transData.transform(place) * 72 / axes.figure.dpi + corners
        best = next((n for n, s in enumerate(spots) if all(np.abs(s - t).max() > 8 for t in taken)), 0)
        taken.append(spots[best])
        axes.annotate(
            str(label),
            place,
            tuple(corners[best]),
            textcoords="offset points",
            fontsize=8,
            ha="center",
            va="center",
        )


def key(condition: int) -> Picture:
    axes = new_axes(14, 14, (0, 0, 0, 0))
    _dots(axes, np.zeros(1), np.zeros(1), np.array([condition]), 60)
    axes.set_axis_off()
    return picture(axes, f"Mark of condition {condition + 1}")


def volcano(title: str, unit: str, change: Floats, p: Floats, called: Mask, ranks: Ints) -> Picture:
    """`ranks` are 0 for the motifs that are to have no label."""
    axes, heights = chart(title, unit, "\N{MINUS SIGN}log10 p", width=460), -np.log10(p)
    axes.scatter(change[~called], heights[~called], 12, GREY, alpha=0.6, linewidths=0)
    _dots(axes, change[called], heights[called], (change[called] > 0).astype(int), 30)
    axes.axvline(0, color=GREY, linewidth=0.5)
    reach = 1.15 * np.abs(change).max() or 1
    axes.set(xlim=(-reach, reach), ylim=(0, max(4, 1.12 * heights.max())))
    _number(axes, change[ranks > 0], heights[ranks > 0], ranks[ranks > 0].tolist())
    return picture(axes, f"Volcano plot of {title.lower()}")


def effect_sizes(protection: Floats, accessibility: Floats, ranks: Ints) -> Picture:
    axes = chart(
        "Effect sizes, not tested", "Change in protection", "Change in accessibility (log2)", width=460
    )
    axes.scatter(
        protection, accessibility, np.where(ranks > 0, 30, 12), np.where(ranks > 0, BLUE, GREY), lw=0
    )
    axes.axvline(0, color=GREY, linewidth=0.5)
    axes.axhline(0, color=GREY, linewidth=0.5)
    axes.margins(0.1)
    _number(axes, protection[ranks > 0], accessibility[ranks > 0], ranks[ranks > 0].tolist())
    return picture(axes, "Changes in protection and in accessibility")


def heat_map(title: str, values: Floats, samples: Ints, conditions: Ints) -> Picture:
    """`values` are [motif, sample], and each row is shown against its own mean."""
    rows, columns = values.shape
    width = int(np.clip(36 * columns, 200, WIDEST_MAP))
    height = max(ROW * rows, 80)
    axes = new_axes(width + 120, height + 84, (44, 40, 76, 44))
    values = values - values.mean(axis=1, keepdims=True)
    reach = np.abs(values).max() or 1
    image = axes.imshow(values, "RdBu_r", vmin=-reach, vmax=reach, aspect="auto", interpolation="nearest")
    step = 1 + 14 * columns // width
    axes.set_xticks(range(0, columns, step), list(map(str, samples[::step])))
    axes.set_yticks(range(rows), list(map(str, range(1, rows + 1))))
    limits = {"xlim": axes.get_xlim(), "ylim": axes.get_ylim()}
    _dots(axes, np.arange(columns, dtype=float), np.full(columns, -0.5 - 9 * rows / height), conditions, 30)
    axes.set(**limits)
    axes.set_title(title, fontsize=10, pad=18)
    axes.set_xlabel("Sample", fontsize=9)
    axes.set_ylabel("Motif", fontsize=9)
    bar = axes.inset_axes((1 + 10 / width, 0, 10 / width, 1))
    axes.figure.colorbar(image, cax=bar).ax.tick_params(labelsize=8, length=2)
    return picture(axes, f"Heat map of {title.lower()} by motif and sample")


def components(title: str, scores: Floats, shares: Floats, conditions: Ints) -> Picture:
    x, y = (f"Component {number + 1} ({share:.0%})" for number, share in enumerate(shares))
    axes = chart(title, x, y, width=460)
    _dots(axes, scores[:, 0], scores[:, 1], conditions, 45)
    axes.margins(0.12)
    axes.set_aspect("equal", "datalim")  # or the second component would look as large as the first
    axes.apply_aspect()
    _number(axes, scores[:, 0], scores[:, 1], range(1, len(scores) + 1))
    return picture(axes, f"The samples on the first two principal components of {title.lower()}")


def cut_profiles(profiles: Floats, motif_width: int) -> Picture:
    """`profiles` are [condition, position]."""
    axes, positions = around_sites(260, 104, profiles.shape[1], motif_width)
    smooth = smoothed(profiles)
    for number, values in enumerate(smooth):
        axes.plot(positions, values, color=COLOURS[number % len(COLOURS)], linewidth=1.2)
    axes.set_ylim(0, max(1.5, 1.1 * smooth.max()))
    return picture(axes, "Cuts around the sites in each condition")


def sample_values(values: Floats, conditions: Ints) -> Picture:
    """A dot for each sample, so that a change is seen beside the spread of the replicates."""
    count = conditions.max() + 1
    axes = new_axes(min(66 + 36 * count, 200), 104, (44, 16, 6, 5), xlim=(-0.6, count - 0.4), xticks=[])
    _dots(axes, conditions + np.linspace(-0.2, 0.2, 3)[np.arange(len(values)) % 3], values, conditions, 18)
    axes.margins(y=0.15)
    axes.locator_params(axis="y", nbins=3)
    return picture(axes, "The measure in each sample")
