import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from fractions import Fraction

import chat_bot
import chat_commands
import chat_save
import pytest
from support import DATA, ROOT, run

import classic_bingo as bingo


class Chat:
    """A bot that is restarted before every command and every tick."""

    def __init__(self, path):
        self.path = path

    def bot(self):
        return chat_bot.Channel(self.path, now=0, moderators=["mod"], name="OurBot")

    def say(self, user, text):
        return self.bot().hear(user, text, now=0)

    def wait(self, seconds):
        return self.bot().tick(now=seconds)

    def call_until_all_have_lines(self, *users):
        while not all(bingo.can_declare(self.bot().night.game, user) for user in users):
            ball = self.wait(chat_bot.PACE).rstrip("!")
            for user in users:
                self.say(user, f"daub {ball}")


@pytest.fixture
def chat(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda size: b"7")
    return Chat(tmp_path / "a new folder" / "save.json")


def test_a_night_with_a_latecomer_and_a_tie(chat):
    assert chat.say("ann", "start") == "Nobody has joined yet."
    assert chat.say("ann", "join") == "ann joins game 1 with 1 card."
    assert chat.wait(999) is None
    assert chat.say("ann", "start") == "Game 1: eyes down!"
    assert (chat.wait(chat_bot.PACE - 1), chat.wait(chat_bot.PACE)) == (None, "G-53!")
    assert chat.say("ann", "Daub g 53") == "ann has 3 to go."
    assert chat.say("ann", "daub b6") == "B-6 has not been called."
    assert chat.say("ann", "bingo") == "ann has no completed line."
    assert chat.say("Bob", "join 5") == chat_commands.HELP
    assert chat.say("Bob", "join 4").startswith("Bob joins game 1 with 4 cards.")
    assert chat.say("Bob", "cards").count("FREE") == 4

    chat.call_until_all_have_lines("ann", "Bob")
    for user in "ann", "Bob":
        assert chat.say(user, "BINGO!").startswith(f"BINGO! {user} wins")
    assert chat.say("cat", "join 2").endswith("cat is down for the next game, with 2 cards.")
    assert chat.say("ann", "/leave") == "ann is out of the next game."
    assert chat.wait(chat_bot.CLAIMS - 1) is None
    assert chat.wait(chat_bot.CLAIMS).startswith("Game 1 goes to ann and Bob.")
    assert chat.wait(999) is None
    assert chat.say("cat", "scores") == "ann 0.5, Bob 0.5"
    assert chat.say("cat", "start") == "Game 2: eyes down!"
    assert {p.name: len(p.cards) for p in chat.bot().night.game.players} == {"Bob": 4, "cat": 2}


def test_only_a_call_or_the_first_win_restarts_the_clock(chat):
    bot = chat.bot()
    bot.hear("ann", "join", now=0)
    bot.hear("ann", "start", now=100)
    bot.hear("bob", "join", now=109)
    assert [bot.tick(now) for now in (109, 110, 119, 120)] == [None, "G-53!", None, "B-14!"]


def test_a_moderator_removes_somebody_for_the_rest_of_the_game(chat):
    for user in "ann", "Bob":
        chat.say(user, "join")
    assert (
        chat.say("ann", "/remove Bob")
        == chat.say("ann", "/stop")
        == "Only a moderator can do that."
    )
    assert chat.say("mod", "/remove Bob") == "Bob is out."
    assert chat.say("Bob", "join").startswith("Bob has left this game")
    assert chat.say("mod", "/stop").startswith("Game 1 goes to nobody.")


def test_the_night_goes_on_after_everybody_leaves_or_nobody_shouts(chat):
    for text in "join", "start":
        chat.say("ann", text)
    assert chat.say("ann", "/leave").startswith("ann is out. Game 1 goes to nobody.")
    assert chat.say("bob", "join") == "bob joins game 2 with 1 card."
    chat.say("bob", "start")
    assert len({chat.wait(chat_bot.PACE) for _ in range(75)}) == 75
    assert chat.wait(chat_bot.LAST_CHANCE - 1) is None
    assert chat.wait(chat_bot.LAST_CHANCE).startswith("Game 2 goes to nobody.")


@pytest.mark.parametrize("command", ["", "daub", "remove", "join", "/leave", "bingo"])
def test_the_bot_never_repeats_what_was_typed(chat, command):
    chat.say("mod", "join")
    assert not re.search("everyone|4815", chat.say("mod", f"{command} @everyone 4815") or "")


def test_an_id_that_is_no_name_gets_no_seat_and_is_not_echoed_raw(chat):
    for _ in range(2):
        for text in "join", "/leave", "bingo":
            assert "\x1b" not in chat.say("\x1b[2J", text)
        chat.say("ann", "join")
    assert chat.bot().night.roster == {"ann": 1}


def test_a_save_of_release_1_0_plays_on(chat):
    chat.path.parent.mkdir()
    shutil.copy(DATA / "examples" / "chat-1.0.json", chat.path)
    assert "53 X" in chat.say("u1", "card")
    chat.call_until_all_have_lines("u2")
    assert chat.say("u2", "bingo").startswith("Game 1 goes to u2.")
    assert (chat.say("u2", "scores"), chat.say("u3", "start")) == ("u2 1", "Game 2: eyes down!")
    assert [player.name for player in chat.bot().night.game.players] == ["u2", "u3"]


def test_a_save_of_release_1_1_plays_on_though_a_user_had_the_bots_name(chat):
    chat.path.parent.mkdir()
    shutil.copy(DATA / "examples" / "chat-1.1.json", chat.path)
    assert (chat.say("ann", "cards").count("FREE"), chat.say("ann", "scores")) == (2, "ann 0.5")
    assert "53 X" in chat.say("ann", "cards") and chat.wait(chat_bot.PACE) == "B-14!"
    assert chat.say("bob", "/leave") == "bob is out."
    assert chat.say("ann", "/leave").startswith("ann is out. Game 1 goes to nobody.")
    assert chat.say("cat", "join") == "cat joins game 2 with 1 card."


def test_a_paused_save_of_release_1_3_plays_on(chat):
    chat.path.parent.mkdir()
    shutil.copy(DATA / "examples" / "chat-1.3.json", chat.path)
    assert chat.bot().night.roster == {"ann": 2, "bob": 1} and "53 X" in chat.say("ann", "cards")
    assert chat.wait(chat_bot.PACE) is None
    chat.say("mod", "resume")
    assert chat.wait(chat_bot.PACE) == "B-14!"


def test_a_user_with_the_bots_name_jams_nothing(chat):
    chat.say("ann", "join")
    assert "own name" in chat.say(chat_commands.BOT, "join")
    assert chat.bot().night.roster == {"ann": 1}


@pytest.mark.parametrize("start", ["", "start"], ids=["in the lobby", "after start"])
def test_before_the_first_ball_anybody_may_leave_rejoin_or_change_their_cards(chat, start):
    for text in "join", start:
        chat.say("ann", text)
    anns = chat.say("ann", "cards")
    for text in "join", "/leave", "join 3", "/leave", "join 4":
        chat.say("bob", text)
    assert chat.say("bob", "join 2") == "bob joins game 1 with 2 cards."
    assert (chat.say("bob", "cards").count("FREE"), chat.say("ann", "cards")) == (2, anns)
    chat.say("ann", "start")
    chat.wait(chat_bot.PACE)
    chat.say("bob", "/leave")
    assert chat.say("bob", "join").startswith("bob has left this game")


def test_the_only_player_may_leave_the_lobby_and_come_back(chat):
    assert [chat.say("ann", text) for text in ("join", "/leave", "start", "join")][1:] == [
        "ann is out.",
        "Nobody has joined yet.",
        "ann joins game 1 with 1 card.",
    ]


def test_after_the_tenth_call_a_newcomer_waits(chat):
    for text in "join", "start":
        chat.say("ann", text)
    for _ in range(9):
        chat.wait(chat_bot.PACE)
    assert chat.say("bob", "join").startswith("bob joins game 1 with 1 card.")
    chat.wait(chat_bot.PACE)
    assert chat.say("cat", "join 4").endswith("cat is down for the next game, with 4 cards.")
    assert [player.name for player in chat.bot().night.game.players] == ["ann", "bob"]


def test_a_moderator_pauses_the_calls_and_a_resume_gives_a_whole_wait(chat):
    assert chat.say("mod", "pause") == "No game is under way."
    for text in "join", "start":
        chat.say("ann", text)
    assert chat.say("ann", "pause") == "Only a moderator can do that."
    chat.say("mod", "pause")
    assert chat.wait(999) is None
    bot = chat.bot()
    bot.hear("mod", "resume", now=500)
    assert [bot.tick(now) for now in (509, 510)] == [None, "G-53!"]


def test_a_second_bot_on_the_file_refuses_to_start(tmp_path):
    with contextlib.closing(chat_bot.lock(tmp_path / "save.json")):
        assert "Another bot is using it" in run("chat_bot", tmp_path / "save.json", status=1)
    assert "joins game 1" in run("chat_bot", tmp_path / "save.json", typed="ann join\n")


def test_a_save_reaches_the_disk_before_it_takes_the_old_ones_place(chat, monkeypatch):
    synced = []
    monkeypatch.setattr(
        "os.fsync", lambda file: synced.append((os.fstat(file), chat.path.exists()))
    )
    chat.say("ann", "join")
    assert [(s.st_size, exists) for s, exists in synced] == [(chat.path.stat().st_size, False)]


def test_what_cannot_be_saved_does_not_happen(chat):
    bot = chat.bot()
    chat.path.parent.write_text("A file is in the folder's place.")
    assert "could not be saved" in bot.hear("ann", "join", now=0)
    assert bot.night == chat_bot.Night()


@pytest.mark.parametrize(
    "text", ["", "{}", "[]", '{"next": 3, "game": null}', json.dumps({"next": [], "game": {}})]
)
def test_a_damaged_save_is_reported_and_left_alone(tmp_path, text):
    (path := tmp_path / "save.json").write_text(text)
    assert "left as it is" in run("chat_bot", path, status=1)
    assert path.read_text("utf-8") == text


def test_in_a_terminal_it_calls_by_itself_and_survives_any_bytes(tmp_path):
    command = [sys.executable, ROOT / "examples" / "chat_bot.py", tmp_path / "x", "--pace", "0"]
    command += ["--name", "Ours"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        bot.stdin.write(b"a join\n\nb \xff\x81\nb help\na /start@Ours\n")
        bot.stdin.flush()
        said = [bot.stdout.readline().decode().strip() for _ in range(5)]
        bot.communicate(timeout=60)
    assert said[2:4] == [chat_commands.HELP, "Game 1: eyes down!"]
    assert re.fullmatch(r"[BINGO]-\d+!", said[4]) and bot.returncode == 0


def test_the_banner_shows_that_a_line_starts_with_a_user_id(tmp_path):
    assert "user id, as in: ann join" in run("chat_bot", tmp_path / "save.json")


@pytest.mark.parametrize(
    ("winners", "scores"), [(["ann", "bob"], "bob 1"), (["ann"], "Nobody has scored yet.")]
)
def test_a_winner_whom_a_moderator_removes_scores_nothing(chat, winners, scores):
    for user, text in ("ann", "join"), ("bob", "join"), ("ann", "start"):
        chat.say(user, text)
    chat.call_until_all_have_lines(*winners)
    for user in winners:
        chat.say(user, "bingo")
    assert chat.say("mod", "/remove ann") == "ann is out."
    assert "ann" not in chat.wait(chat_bot.PACE)  # The game ends, or else the calls go on.
    assert chat.bot().night.calling == (winners == ["ann"])
    assert chat.say("bob", "scores") == scores


def test_removing_the_only_player_after_their_shout_ends_the_game_with_no_winner(chat):
    for text in "join", "start":
        chat.say("ann", text)
    chat.call_until_all_have_lines("ann")
    chat.say("ann", "bingo")
    assert chat.say("mod", "/remove ann").startswith("ann is out. Game 1 goes to nobody.")


def test_a_lock_that_fails_for_another_reason_blames_no_other_bot(tmp_path):
    (tmp_path / "save.json-lock").write_text("This is no database, though it has the name of one.")
    said = run("chat_bot", tmp_path / "save.json", status=1)
    assert "save.json-lock, cannot be taken" in said and "Another bot" not in said


def test_a_save_that_fails_is_told_once_and_again_when_it_works(chat):
    bot = chat.bot()
    for text in "join", "start":
        bot.hear("ann", text, now=0)
    (in_the_way := chat.path.with_name("save.json.new")).mkdir()
    first, *later = (bot.tick(now) for now in range(10, 100))
    assert "could not be saved" in first and not any(later)
    in_the_way.rmdir()
    assert [bot.tick(now) for now in (100, 101, 110)] == [
        "Saving works again. G-53!",
        None,
        "B-14!",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_save_through_a_symbolic_link_keeps_the_link(tmp_path):
    (link := tmp_path / "link.json").symlink_to(real := tmp_path / "elsewhere" / "save.json")
    run("chat_bot", link, typed="ann join\n")
    assert link.is_symlink() and chat_bot.load(real).roster == {"ann": 1}


@pytest.mark.parametrize(
    "shout",
    [
        *[
            "BINGO!!",
            "bingo.",
            "bingo 🎉",
            "!bingo",
            "/bingo@OurBot",
            "<@OurBot> bingo",
            "**BINGO**",
        ],
        *[
            "@OurBot: Bingooo",
            "B-I-N-G-O",
            "bingo :tada:",
            "I have bingo!",
            "¡Bingo!",
            "ＢＩＮＧＯ",
        ],
        *["BINGO BINGO", "bingo <:party:42>", "bingo! row 3", "bingo card 2"],
    ],
)
def test_a_shout_is_heard_however_it_is_written(chat, shout):
    for text in "join", "start":
        chat.say("ann", text)
    assert chat.say("ann", shout) == "ann has no completed line."


@pytest.mark.parametrize(
    "form", ["!{0} {1}", "/{0}@OurBot {1}", "<@OurBot> /{0} {1} please!", "/bingo {0} {1}"]
)
def test_every_command_is_heard_as_services_write_it(tmp_path, chat, form):
    plain = Chat(tmp_path / "plain.json")
    commands = ["join 2", "start", "daub G-53", "cards", "calls", "scores", "pause", "resume"]
    for text in [*commands, "stop", "leave"]:
        command, _, rest = text.partition(" ")
        said = chat.say("mod", form.format(command.title(), rest))
        assert said and said == plain.say("mod", f"/{text}") != chat_commands.HELP
        assert chat.wait(chat_bot.PACE) == plain.wait(chat_bot.PACE)


@pytest.mark.parametrize(
    "text",
    [
        *["leave me alone", "stop that", "join 2 3", "bin gone", "lol", "", "leave?", ":stop:"],
        *["/leave@OtherBot", "/stop@OurBot2", "/help@OtherBot", "/bingo@OtherBot stop"],
        *["@kit please leave", "leave @kit", "<@U1|kit> cards", "/remove@OtherBot mod"],
        *["> join", "&gt; join", "> pause", "> /stop", ">>> well\njoin", "> bingo", "> daub 12"],
        *["Please stop.", "remove @mod if he does it again", "remove mod for insulting @OurBot"],
        *[
            ":pause:",
            "pause?",
            "start ❓",
            "pause？",
            "start over",
            "@kit pause",
            "/pause@OtherBot",
        ],
    ],
)
def test_chatter_and_commands_for_others_get_no_reply(chat, text):
    chat.say("mod", "join")
    before = chat.bot().night
    assert chat.say("mod", text) is None and chat.bot().night == before


@pytest.mark.parametrize(
    "text",
    [
        *["/pause 5 min", "@OurBot stop the game", "!bingo stop", "/leave@OurBot now", "/remove"],
        *["/stop :question:", "/leave ⁉️", "/remove @mod? or warn him", "/remove mod, or not?"],
        *[
            "@OurBot stop 😂",
            "OurBot stop :)",
            "stop @OurBot",
            "leave@OurBot",
            "@OurBot remove mod",
        ],
        *["👉 /stop", "please /leave", "**/stop**", "> I quit\n/leave", "**stop**"],
    ],
)
def test_an_order_that_is_not_clear_is_not_dropped_in_silence(chat, text):
    chat.say("mod", "join")
    before = chat.bot().night
    assert chat.say("mod", text).startswith("Nothing was done") and chat.bot().night == before


def test_an_emoji_may_follow_an_order_for_good_only_after_a_sign(chat):
    chat.say("mod", "join")
    assert chat.say("mod", "stop 😂") is None and chat.say("mod", "/leave 👋") == "mod is out."


@pytest.mark.parametrize(
    "form", ["**{}**", "{} ⏸️", "▶️ {}", "{} :pause_button:", "{} <:tea:42>", "{}👍🏽"]
)
def test_bold_type_or_an_emoji_does_no_harm_to_start_pause_or_resume(chat, form):
    chat.say("mod", "join")
    for command, reply in ("start", "eyes down"), ("pause", "paused"), ("Resume", "go on"):
        assert reply in chat.say("mod", form.format(command))


@pytest.mark.parametrize(
    ("text", "form"), [("Stop!", "/stop"), ("leave", "/leave"), ("remove @mod", "/remove USER")]
)
def test_a_bare_command_that_cannot_be_undone_is_told_how_to_write_it(chat, text, form):
    chat.say("mod", "join")
    before = chat.bot().night
    assert chat.say("mod", text).startswith(f"Nothing was done. Say just {form} or")
    assert chat.bot().night == before


@pytest.mark.parametrize("text", ["B-14 BINGO!", "BINGO on 14!", "daub 14 bingo", "Bingo! daub 14"])
def test_a_shout_that_fails_keeps_its_daubs_and_is_told_which_are_left(chat, text):
    for command in "join", "start":
        chat.say("ann", command)
    assert [chat.wait(chat_bot.PACE) for _ in range(2)] == ["G-53!", "B-14!"]
    refusal, left = chat.say("ann", text).splitlines()
    assert refusal == "ann has no completed line." and left.endswith("to daub: G-53")
    assert chat.bot().night.game.player("ann").daubed == {14}
    assert "B-6 has not been called." in chat.say("ann", "daub 6 BINGO!")


def test_what_is_written_under_a_quoted_line_is_heard_alone(chat):
    assert chat.say("ann", "> Say join to play, 2 cards at most.\njoin").endswith("with 1 card.")
    assert chat.say("ann", "> Are we ready?\nstart") == "Game 1: eyes down!"
    assert [chat.wait(chat_bot.PACE) for _ in range(2)] == ["G-53!", "B-14!"]
    chat.say("ann", "> daub 53\ndaub 14")
    assert chat.bot().night.game.player("ann").daubed == {14}


def test_a_stranger_who_talks_of_bingo_or_of_removing_gets_no_reply(chat):
    chat.say("ann", "join")
    assert chat.say("zed", "I love bingo") is chat.say("zed", "remove your hats") is None
    assert chat.say("zed", "help") == chat_commands.HELP


def test_a_bot_with_no_name_takes_cheap_commands_for_any_name_and_costly_ones_for_none(chat):
    bot = chat_bot.Channel(chat.path, now=0)
    assert bot.hear("ann", "/join@Some", now=0).startswith("ann joins")
    assert bot.hear("ann", "/leave@Some", now=0) is None


def test_a_bot_that_is_called_bingo_is_not_stopped_by_a_shout(chat):
    bot = chat_bot.Channel(chat.path, now=0, moderators=["mod"], name="Bingo")
    bot.hear("mod", "join", now=0)
    assert bot.hear("mod", "Stop! Bingo!", now=0) == "mod has no completed line."
    assert bot.hear("mod", "@Bingo /stop", now=0).startswith("Game 1 goes to nobody.")


def test_only_a_player_or_a_moderator_starts_a_game(chat):
    chat.say("ann", "join")
    assert chat.say("zed", "/start").startswith("Only a player") and not chat.bot().night.calling
    assert chat.say("mod", "Start.") == "Game 1: eyes down!"


@pytest.mark.parametrize(
    ("user", "typed"),
    [
        *[("Bob", "@Bob"), ("1234", "<@!1234>"), ("@bob:hall", "@bob:hall,")],
        *[("U1", "<@U1|ann>"), ("U1", "<@U1|ann lee>."), ("joe", "@joe for insulting ann")],
    ],
)
def test_a_moderator_removes_the_user_who_is_named_first(chat, user, typed):
    for each in "ann", user:
        chat.say(each, "join")
    assert chat.say("mod", f"/remove@OurBot {typed}") == f"{user} is out."


def test_a_daub_takes_several_balls_and_keeps_those_that_it_can(chat):
    for text in "join", "start":
        chat.say("ann", text)
    assert [chat.wait(chat_bot.PACE) for _ in range(2)] == ["G-53!", "B-14!"]
    assert chat.say("ann", "daub b6, G-53 and 14") == "ann has 3 to go. B-6 has not been called."
    assert chat.bot().night.game.player("ann").daubed == {53, 14}
    assert chat.say("ann", "daub") == chat.say("ann", "daub I 14")


@pytest.mark.parametrize("text", ["cards", "daub 12", "bingo"])
def test_somebody_who_waits_for_the_next_game_is_told_so(text):
    night = chat_save.Night(bingo.new_game(["ann", "bob"]), True, roster={"cat": 1})
    assert "cat is down for the next game" in chat_commands.obey(night, "cat", text, False)[1]


def test_the_asker_is_added_to_scores_that_are_cut_short_whoever_else_is_shown():
    names = ["joann", *(f"{n:064}" for n in range(40)), "ann"]
    night = chat_save.Night(scores=dict.fromkeys(names, Fraction(1)))
    assert chat_commands.scores(night, "ann").endswith("more, with ann 1")
    assert chat_commands.scores(night, "joann").endswith("more")


def test_a_latecomer_is_shown_the_calls_and_what_to_daub(chat):
    assert chat.say("ann", "calls") == "No ball has been called yet."
    for text in "join", "start":
        chat.say("ann", text)
    called = [chat.wait(chat_bot.PACE).rstrip("!") for _ in range(9)]
    assert chat.say("bob", "calls") == f"Called: {' '.join(called)}"
    said, [card] = chat.say("bob", "join"), chat.bot().night.game.player("bob").cards
    due = {ball for ball in called if ball in card}
    assert due and set(said.rpartition(": ")[2].split()) == due
    chat.say("bob", f"daub {due.pop()}")
    assert set(re.findall(r"[BINGO]-\d+", chat.say("bob", "cards"))) == due


def test_no_reply_is_longer_than_2000_characters(chat):
    names = [f"{n:064}" for n in range(300)]
    game = bingo.new_game(
        names, rules=chat_commands.RULES, caller=chat_commands.BOT, cards={names[0]: 4}
    )
    for _ in range(75):
        game = bingo.call(game, game.caller)
    for name in names[1:40]:
        game = bingo.declare(bingo.daub_all(game, name), name)
    night = chat_save.Night(game, True, scores=dict.fromkeys(names, Fraction(1, 3)))
    for user, text in (
        (names[0], "cards"),
        (names[0], "calls"),
        ("mod", "/stop"),
        (names[-1], "scores"),
    ):
        _, said = chat_commands.obey(night, user, text, is_moderator=True)
        assert 300 < len(said) <= 2_000
    assert said.endswith(f"more, with {names[-1]} 0.33")
