"""With atheris. Run: python tests/fuzzing/fuzz.py ball|card|pack|save|message SECONDS"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["classic_bingo"]):
    import targets

name, seconds = sys.argv[1:]
target = getattr(targets, name)


def attempt(data):
    target(data)
    target(data.decode(errors="surrogateescape"))


corpus = Path(tempfile.mkdtemp(prefix=f"bingo-fuzz-{name}-"))
for number, sample in enumerate(targets.SAMPLES[target]):
    (corpus / str(number)).write_bytes(sample)
limits = [f"-max_total_time={seconds}", "-timeout=1", "-rss_limit_mb=512", "-max_len=20000"]
atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", *limits], attempt)
atheris.Fuzz()
