"""The manual's site, built with warnings as errors."""

import re
import subprocess
import sys

import pytest
from support import ROOT
from test_public_api import MODULES


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", ROOT / "docs", folder], check=True)
    return folder


def test_the_reference_has_every_public_name_and_each_key_of_a_view(site):
    page = (site / "reference.html").read_text("utf-8")
    names = [f"{module.__name__}.{name}" for module in MODULES for name in module.__all__]
    names += ["classic_bingo.wire.View.is_over", "classic_bingo.ErrorCode.NO_BINGO"]
    assert [name for name in names if f'id="{name}"' not in page] == []


def test_every_page_fits_a_phone(site, browser):
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        for source in ROOT.glob("docs/*.md"):
            page.goto((site / f"{source.stem}.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 360, source.name


def test_the_reference_opens_on_the_moves(site):
    ids = re.findall(r'id="classic_bingo\.(\w+)"', (site / "reference.html").read_text("utf-8"))
    assert ids[:4] == ["call", "daub", "daub_all", "declare"]
