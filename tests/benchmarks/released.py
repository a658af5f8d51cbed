"""Release 1.0.0, taken from git and imported beside today's code as a yardstick."""

import importlib.util
import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

COMMIT = "7ce6fb2"


def load():
    command = ["git", "archive", "--format=zip", f"{COMMIT}:src/classic_bingo"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        spec = importlib.util.spec_from_file_location("bingo_1_0_0", Path(folder, "__init__.py"))
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return module
