"""Make the owner's edits for the first upload. Run: python3 .ci/set_address.py ADDRESS

ADDRESS is that of the repository on GitHub. To correct it, run this again.
"""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
ADDRESS = re.compile(r"https://[\w.-]+/(?!OWNER/)[\w.-]+/[\w.-]*[\w-]")
INSTALL_LINES = {  # As they are for a clone, and as they are once PyPI has the package.
    "README.md": {
        "`pip install .` in a clone": "`pip install classic-bingo`",
        '`".[': '`"classic-bingo[',
        "install -q . ": "install -q classic-bingo ",
    },
    "docs/tutorial.md": {"Start in a clone": "Start in a new folder", " .\n": " classic-bingo\n"},
    "docs/pyodide.md": {"In a clone": "In a new folder", " .\n": " classic-bingo\n"},
}
# These come first, so that the substitutions for want of an address find no link left.
LINKS = r"""substitutions = [
    { pattern = '(!\[[^\]]*\]\()(?!https?:)', replacement = '\1ADDRESS/raw/v$HFPR_VERSION/' },
    { pattern = '\]\((?!https?:)', replacement = '](ADDRESS/blob/v$HFPR_VERSION/' },
"""
URLS = '[project.urls]\nRepository = "ADDRESS"\n\n[project.scripts]\n'


def edit(name: str, changes: dict[str, str]) -> None:
    text = (ROOT / name).read_text("utf-8")
    for old, new in changes.items():
        text = text.replace(old, new)
    (ROOT / name).write_text(text, "utf-8", newline="\n")


def main() -> None:
    address = " ".join(sys.argv[1:]).removesuffix("/").removesuffix(".git")
    if not ADDRESS.fullmatch(address):
        sys.exit("Give https://github.com/OWNER/REPOSITORY, with your own names for those two.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    if earlier := project.get("urls", {}).get("Repository"):
        edit("pyproject.toml", {earlier: address})
    else:
        changes = {"substitutions = [\n": LINKS, "[project.scripts]\n": URLS, "ADDRESS": address}
        edit("pyproject.toml", changes)
    for name, changes in INSTALL_LINES.items():
        edit(name, changes)
    print(f"The address is {address}. Commit pyproject.toml, {', '.join(INSTALL_LINES)}.")


if __name__ == "__main__":
    main()
