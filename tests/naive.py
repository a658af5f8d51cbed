"""Bingo written the obvious way, sharing nothing with the library, to test it against."""

LINES = {
    **{f"row-{r + 1}": [(r, c) for c in range(5)] for r in range(5)},
    **{f"column-{'BINGO'[c]}": [(r, c) for r in range(5)] for c in range(5)},
    "diagonal-main": [(0, 0), (1, 1), (2, 2), (3, 3), (4, 4)],
    "diagonal-anti": [(0, 4), (1, 3), (2, 2), (3, 1), (4, 0)],
}


def missing(rows, numbers, names=LINES):
    """For each named line, its numbers that are not among these."""
    return {
        name: [rows[r][c] for r, c in LINES[name] if (r, c) != (2, 2) and rows[r][c] not in numbers]
        for name in names
    }


def full_lines(rows, numbers, names=LINES):
    return [name for name, gap in missing(rows, numbers, names).items() if not gap]


def through(ball, rows, names):
    """Those of the named lines that hold this ball."""
    return [name for name in names if any(rows[r][c] == ball for r, c in LINES[name])]


def numbers(cards):
    return {number for rows in cards for row in rows for number in row}


class Game:
    """A mutable game. `refusal` says whether a move is legal, and `play` makes it."""

    def __init__(self, hands, caller, lines, rules):
        self.opening = dict(hands), caller, lines, rules
        self.hands, self.caller, self.lines, self.rules = dict(hands), caller, lines, rules
        self.physical = rules["physical_cage"]
        self.everyone = dict(hands)
        self.daubed = {name: set() for name in hands}
        self.called, self.wins, self.moves, self.closed = [], {}, [], False

    def over(self):
        goes_on = self.rules["shared_wins"] or self.rules["play_on"]
        return self.closed or (bool(self.wins) and not goes_on)

    def full(self, name):
        """For each of the player's cards, its lines that are both daubed and called."""
        marked = self.daubed[name] & set(self.called)
        return [full_lines(rows, marked, self.lines) for rows in self.hands[name]]

    def claim(self, name):
        """The first of the player's cards with lines that would win, and those lines."""
        for index, lines in enumerate(self.full(name)):
            if lines and self.rules["last_ball"]:
                lines = through(self.called[-1], self.hands[name][index], lines)
            if lines:
                return index, lines
        return 0, []

    def places(self):
        places, is_tied = [], False
        for move, name, _ in self.moves:
            if move == "declare" and is_tied:
                places[-1].append(name)
            elif move == "declare":
                places.append([name])
                is_tied = self.rules["shared_wins"]
            elif move == "call":
                is_tied = False
        return places

    def refusal(self, move, name=None, detail=None):
        seated = name in self.hands
        stranger, over = ("unknown_player", not seated), ("game_over", self.over())
        claims = ("claims_open", self.wins and not self.rules["play_on"])
        won = ("already_won", name in self.wins)
        if move == "call":
            faults = [
                ("unknown_player", not seated and name != self.caller),
                over,
                claims,
                ("not_caller", name != self.caller),
                ("cage_empty", len(self.called) == 75),
                ("ball_required", self.physical and detail is None),
                ("ball_not_allowed", not self.physical and detail is not None),
                ("already_called", detail in self.called),
            ]
        elif move == "daub":
            on_card = seated and detail in numbers(self.hands[name])
            uncalled = detail not in [0, *self.called]
            faults = [stranger, over, ("not_on_card", not on_card), ("not_called", uncalled)]
        elif move == "declare":
            is_false = seated and not self.claim(name)[1]
            slept = ("missed_last_ball", is_false and any(self.full(name)))
            faults = [stranger, over, won, slept, ("no_bingo", is_false)]
        elif move == "join":
            faults = [
                over,
                claims,
                ("already_joined", name in self.everyone or name == self.caller),
                (
                    "invalid_setup",
                    any(c in hand for c in detail for hand in self.everyone.values()),
                ),
                ("table_full", len(self.hands) == self.rules["max_players"]),
            ]
        elif move == "leave":
            must_stay = len(self.hands) == 1 and self.rules["min_players"] != 0
            faults = [stranger, over, won, ("last_player", must_stay)]
        else:
            faults = [over]
        return next((code for code, applies in faults if applies), None)

    def play(self, move, name=None, detail=None):
        if move == "call":
            self.called.append(detail)
        elif move == "daub":
            if detail in {0, *self.daubed[name]}:
                return
            self.daubed[name].add(detail)
        elif move == "declare":
            self.wins[name] = self.claim(name)
        elif move == "join":
            self.hands[name] = self.everyone[name] = detail
            self.daubed[name] = set()
        elif move == "leave":
            if name == self.caller:
                self.caller = self.after(name)
            del self.hands[name]
        else:
            self.closed = True
        self.moves.append((move, name, detail))

    def after(self, name):
        names = list(self.hands)
        return names[(names.index(name) + 1) % len(names)]

    def corrected(self, wrong, right):
        game = Game(*self.opening)
        for move, name, detail in self.moves:
            if move == "call" and detail == wrong:
                if right:
                    game.play(move, name, right)
            elif move == "close" and self.wins and not game.wins:
                continue
            elif not game.refusal(move, name, detail):
                game.play(move, name, detail)
        return game
