"""What the wheel carries besides code. Run it with the Python that the wheel is installed in."""

import re
from importlib import metadata, resources

needs = [line for line in metadata.requires("classic-bingo") if "extra ==" not in line]
assert [re.match(r"\w+", line)[0] for line in needs] == ["attrs"], needs

package = resources.files("classic_bingo")
for name in (
    "py.typed",
    *(f"schemas/{n}.schema.json" for n in ("save", "save-2", "save-3", "view", "message")),
):
    assert package.joinpath(name).is_file(), name

readme = metadata.metadata("classic-bingo")["Description"]
assert "`docs/rules.md`" in readme
assert not re.findall(r"\]\((?!https?:).*?\)", readme), "PyPI cannot follow a relative link"
