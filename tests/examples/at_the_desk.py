"""What the tests of the paper hall share."""

ROW_3 = 14, 24, 46, 74  # Of the first card.
UNCLAIMED = "Not claimed, but with a winning line: "


def last_line(said):
    return said.splitlines()[-1]


def calls(desk, *balls):
    return [desk("call", ball) for ball in balls][-1]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
