"""Whatever a message holds, a winner's bingo wins, and only a command itself costs anything."""

from unicodedata import normalize

import chat_commands
import pytest
from chat_save import Night
from hypothesis import given
from hypothesis import strategies as st
from support import ROWS, examples

import classic_bingo as bingo

ORDERS = ["leave", "start", "stop", "pause", "resume", "remove bob"]
OTHER_WORDS = ["lol", "that", "@kit", "<@U1|kit>", "@OtherBot", "/help@OtherBot", "join", "7", "?"]
HARMLESS = ["please", "@OurBot", "/bingo", "daub", "daub 99", ":tada:", "🎉", "™", "cards", "!"]
SHOUTS = st.sampled_from(["bingo", "BINGO", "Bingooo", "B-I-N-G-O", "/bingo", "**bingo**"])
PIECES = st.lists(st.sampled_from([*ORDERS, *OTHER_WORDS, *HARMLESS]) | st.text(), max_size=3)
DAUB = st.sampled_from(["daub ", "on ", ""])
GAPS = st.sampled_from([" ", "! ", ", ", "\n", ". "])


def night_after(daubs):
    """Ann's top row has been called, and she has daubed so many of its balls."""
    game = bingo.new_game(
        ["ann", "bob"], seed=7, rules=chat_commands.RULES, caller=chat_commands.BOT, order=ROWS[0]
    )
    for ball in ROWS[0]:
        game = bingo.call(game, game.caller)
        game = bingo.daub(game, "ann", ball) if ball in ROWS[0][:daubs] else game
    return Night(game, calling=True, roster={"ann": 1, "bob": 1})


def after(night, text):
    """Ann is a moderator too."""
    try:
        return chat_commands.obey(night, "ann", text, True, "OurBot")[0]
    except bingo.IllegalMoveError:
        return night


def all_but_daubs_and_wins(night):
    seated = [player.name for player in night.game.players]
    return seated, night.game.is_over, set(night.roster), night.calling, night.paused


@examples(150)
@given(PIECES, SHOUTS, PIECES, GAPS, st.sampled_from(["daubed", "before", "after"]), DAUB)
def test_a_winners_bingo_wins_whatever_else_it_holds(before, shout, rest, gap, kind, daub):
    pieces = {"before": [f"{daub}60 O-65", shout], "after": [shout, f"{daub}G60, 65"]}
    night = night_after(5 if kind == "daubed" else 3)
    heard = after(night, gap.join([*before, *pieces.get(kind, [shout]), *rest]))
    assert [win.player for win in heard.game.wins] == ["ann"]
    assert all_but_daubs_and_wins(heard) == all_but_daubs_and_wins(night)


@pytest.mark.parametrize("text", [">>> BINGO <<<", ">.< BINGO!", "> bingo", "@kit BINGO!"])
def test_a_winner_who_has_a_ball_to_daub_is_told_so_whatever_opens_the_shout(text):
    _, reply = chat_commands.obey(night_after(4), "ann", text, False, "OurBot")
    assert reply.endswith("for ann to daub: O-65")


@examples(150)
@given(
    st.sampled_from(ORDERS),
    st.sampled_from([*OTHER_WORDS, "BINGO"]),
    st.lists(st.sampled_from(HARMLESS), max_size=2),
    GAPS,
    st.data(),
)
def test_no_message_but_the_command_itself_removes_anybody_or_ends_a_game(
    order, word, others, gap, data
):
    pieces = data.draw(st.permutations([order, word, *others]))
    if order == "remove bob":  # What follows the name is a reason.
        pieces.insert(0, word)
    night = night_after(0)
    assert all_but_daubs_and_wins(after(night, gap.join(pieces))) == all_but_daubs_and_wins(night)


NO_SIGN = st.text(max_size=3).filter(lambda text: not {"/", "!"} & set(normalize("NFKC", text)))
UNSIGNED = st.sampled_from([*ORDERS, "please", "🎉", ":tada:", "@kit", "if he spams", "bingo", "7"])
NAME = st.sampled_from(["@OurBot", "OurBot", "<@OurBot>"])


@examples(200)
@given(st.lists(UNSIGNED | NAME | NO_SIGN, max_size=4), GAPS)
def test_no_message_without_a_sign_removes_anybody_or_ends_a_game(pieces, gap):
    night = night_after(0)
    heard = after(night, gap.join(pieces))
    assert all_but_daubs_and_wins(heard)[:4] == all_but_daubs_and_wins(night)[:4]


@examples(50)
@given(
    st.sampled_from(["leave", "Stop", "PAUSE", "remove bob", "remove @bob for swearing at ann"]),
    st.sampled_from(["/", "!", "/bingo ", "@OurBot /", "<@OurBot|bot>: !", "ourbot, /bingo "]),
    st.sampled_from(["", ".", " please", ", please.", " @OurBot"]),
)
def test_the_command_itself_is_obeyed(order, opening, ending):
    night = night_after(0)
    heard = after(night, opening + order + ending)
    assert heard == after(night, "/" + " ".join(order.lower().split()[:2])) != night
