"""Warm numba's and matplotlib's caches in an image, and hand them to every job.

Neither library reads a cache that it cannot write to, and an image is read-only. So the build runs this file
to fill the caches, and each Python process of the image then starts by making a private copy of them.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from motifprint.formats.scratch import lasting_folder

CACHES = Path(sys.prefix) / "caches"
VARIABLES = ("NUMBA_CACHE_DIR", "MPLCONFIGDIR")


def use_a_copy() -> None:
    """A variable that is set already is the user's choice, or names the copy of a parent process."""
    private = lasting_folder(Path(tempfile.gettempdir()))
    for variable in VARIABLES:
        if variable not in os.environ:
            os.environ[variable] = str(shutil.copytree(CACHES / variable, private / variable))


def fill() -> None:
    import site
    import subprocess

    for variable in VARIABLES:
        (CACHES / variable).mkdir(parents=True)
        os.environ[variable] = str(CACHES / variable)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["motifprint", "demo", "--output", folder], check=True)
    packages = Path(site.getsitepackages()[0])
    shutil.copy(__file__, packages)
    (packages / "warm_caches.pth").write_text("import warm_caches; warm_caches.use_a_copy()\n")


if __name__ == "__main__":
    fill()
