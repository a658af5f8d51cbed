"""What the reader offers when it will not choose among numberings."""

import ast
import re

from support import refused

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack


def answers(error):
    offer = str(error).partition("Give number_from: ")[2]
    return [ast.literal_eval(each) for each in re.findall(r"""('[^']*'|"[^"]*") \(""", offer)]


def offered(text):
    """The answers in the reader's refusal of this text."""
    try:
        pack = parse_pack(text)
    except bingo.InvalidInputError as error:
        assert error.code == "invalid_card" and "position" in answers(error), error
        return answers(error)
    raise AssertionError(f"It was read as {list(pack)}: {text}")


def asked(text, answer):
    """The pack that this answer gives, after a refusal that offers it."""
    with refused("invalid_card", f"{answer!r} (", "'position' ("):
        parse_pack(text)
    return parse_pack(text, number_from=answer)
