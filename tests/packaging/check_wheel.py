"""What the wheel carries besides code, with the page that PyPI will show.

Run it with the Python that the wheel is installed in, and give it the project that was built.
"""

import re
import sys
from importlib import metadata, resources
from pathlib import Path

needs = [line for line in metadata.requires("classic-bingo") if "extra ==" not in line]
assert [re.match(r"\w+", line)[0] for line in needs] == ["attrs"], needs

package = resources.files("classic_bingo")
for name in (
    "py.typed",
    *(f"schemas/{n}.schema.json" for n in ("save", "save-2", "save-3", "view", "message")),
):
    assert package.joinpath(name).is_file(), name

LINK = re.compile(r"(!?)\[[^\]]*\]\(([^)]*)\)")  # A picture has the `!`.
FROM_A_CLONE = re.compile(r"(?m)pip (install|wheel) .*(?<!\S)\.([ `]|$)|`\"\.\[")

root, about = Path(sys.argv[1]), metadata.metadata("classic-bingo")
page, links = about["Description"], LINK.findall((root / "README.md").read_text("utf-8"))
assert "`pip install classic-bingo`" in page and not FROM_A_CLONE.search(page)

address = dict(url.split(", ") for url in about.get_all("Project-URL", [])).get("Repository")
due = []
for mark, target in links:
    if target.startswith("https:"):
        due.append((mark, target))
    elif address:
        assert (root / target.partition("#")[0]).is_file(), target
        due.append((mark, f"{address}/{'raw' if mark else 'blob'}/v{about['Version']}/{target}"))
    else:
        assert mark or f"`{target}`" in page, target
assert links and LINK.findall(page) == due, set(LINK.findall(page)) ^ set(due)

for name in ("README.md", "docs/tutorial.md", "docs/pyodide.md"):
    assert bool(FROM_A_CLONE.search((root / name).read_text("utf-8"))) != bool(address), name
print(f"PyPI's page has {len(due)} links and pictures, under {address or 'no address'}.")
