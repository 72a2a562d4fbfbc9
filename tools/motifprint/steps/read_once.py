"""For motifprint run --samples: each sample's reads, which take long to read, as a small file."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from motifprint.core.parallel import start_workers
from motifprint.formats.ends import write_ends
from motifprint.formats.genome import open_genome
from motifprint.formats.sample_sheet import StudySample
from motifprint.settings.base import thread_count
from motifprint.settings.call_footprints import ReadSettings
from motifprint.steps.places import read_peaks
from motifprint.steps.study_cuts import each_sample


@contextmanager
def read_once(
    samples: Sequence[StudySample], peaks: Path, genome: Path, blacklist: Path | None, settings: ReadSettings
) -> Iterator[list[Path]]:
    """A temporary file of read ends for each sample, since discovery and comparison both need its reads."""
    with tempfile.TemporaryDirectory(prefix="motifprint-") as folder:
        paths = [Path(folder, f"sample_{number + 1}.h5") for number in range(len(samples))]
        with open_genome(genome) as reference, start_workers(thread_count()) as workers:
            regions, _ = read_peaks(peaks, blacklist, reference)
            stores = each_sample(samples, regions, reference, settings, workers)
            for store, path in zip(stores, paths, strict=True):
                with store as cuts:
                    write_ends(path, cuts.ends(), regions.merged(), cuts.reads, reference)
        yield paths
