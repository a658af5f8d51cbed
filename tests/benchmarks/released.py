"""An earlier release, taken from git and imported beside today's code as a yardstick."""

import importlib
import io
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

COMMITS = {"1.0.0": "7ce6fb2", "1.2.0": "2af898a"}


def load(release, module=""):
    """Its imports of itself are renamed, or they would find today's code."""
    command = ["git", "archive", "--format=zip", f"{COMMITS[release]}:src/classic_bingo"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    name = f"bingo_{COMMITS[release]}"
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(Path(folder, name))
        for path in Path(folder).rglob("*.py"):
            source = re.sub(r"(?m)^(\s*from )classic_bingo", rf"\1{name}", path.read_text("utf-8"))
            path.write_text(source, "utf-8")
        sys.path.insert(0, folder)
        try:
            return importlib.import_module(f"{name}.{module}" if module else name)
        finally:
            sys.path.remove(folder)
