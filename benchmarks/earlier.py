"""The command as it is, and as it was at a release. That needs the clone's history."""

import io
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path

# The last release.
EARLIER = "e1f1a50"
ROOT = Path(__file__).parent.parent


def command_seconds(code: Path, saves: Path, *arguments: object) -> float:
    """Of the real command, with the code that is in this folder."""
    command = [sys.executable, "-m", "tracker", "--saves", saves, *arguments]
    start = time.perf_counter()
    subprocess.run(
        list(map(str, command)),
        cwd=code,
        env=os.environ | {"PYTHONPATH": str(code)},
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return time.perf_counter() - start


def earlier_code(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", EARLIER], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / EARLIER, filter="data")
    return folder / EARLIER
