"""The manual as a site. Its pages stay plain Markdown, so what only Sphinx needs is added here."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

import classic_bingo

ROOT = Path(__file__).parents[1]

project = "classic-bingo"
release = classic_bingo.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
html_static_path = ["site.css"]
html_css_files = ["site.css"]
myst_heading_anchors = 3
add_module_names = False
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_type_aliases = {"Log": "Sequence[Event]"}  # Its own class is private.
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"


def front_page() -> str:
    """The README, whose table of pages gives the site its order."""
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = re.findall(r"^\| \[[^]]*\]\(docs/(\w+)\.md\)", readme, re.MULTILINE)
    pages.insert(pages.index("api") + 1, "reference")
    contents = "\n".join(["```{toctree}", ":hidden:", *pages, "changelog", "```"])
    readme = re.sub(r"\]\((examples|tests)/", r"](../\1/", readme.replace("](docs/", "]("))
    readme = readme.replace("](CHANGELOG.md", "](changelog.md")
    return f"{readme}\n{contents}"


def prepare(app: Sphinx, page: str, source: list[str]) -> None:
    if page == "index":
        source[0] = front_page()
    elif page == "changelog":
        source[0] = (ROOT / "CHANGELOG.md").read_text("utf-8").replace("](docs/", "](")
    source[0] = re.sub(r"\]\(\.\./README\.md", "](index.md", source[0])
    # The site holds only docs/, so a link to the rest of the repository names its path instead.
    source[0] = re.sub(r"\[([^]]*)\]\(\.\./([^)#]*)[^)]*\)", path_in_place_of_link, source[0])


def path_in_place_of_link(link: re.Match[str]) -> str:
    words, path = link.groups()
    return f"`{path}`" if words.strip("`") == path else f"{words} (`{path}`)"


def name_defaults(*arguments: Any) -> tuple[str, str] | None:
    """Show two long default values as people write them."""
    *_, signature, result = arguments
    if not signature:
        return None
    signature = signature.replace(repr(classic_bingo.Rules()), "Rules()")
    return signature.replace(repr(classic_bingo.SINGLE_LINES), "SINGLE_LINES"), result


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", name_defaults)
    app.connect("source-read", prepare)
