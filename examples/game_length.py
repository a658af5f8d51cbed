"""How long a game lasts. Run: python examples/game_length.py [--games N] [--chart FILE]

Needs the `odds` extra, matplotlib and tqdm.
"""

import argparse

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tqdm import tqdm

import classic_bingo as bingo
from classic_bingo import odds
from classic_bingo.simulation import simulate

HALLS = {1: "-", 8: "--", 100: "-.", 1_000: ":"}  # Cards in play, and the style of their curve.


def table_row(cards: int, games: int) -> str:
    with tqdm(total=games, desc=f"{cards:,} in play", unit="game", leave=False) as bar:
        found = simulate(bingo.deal_cards(cards, seed=1), games, seed=1, progress=bar.update)
    means = f"{odds.expected_calls(cards):.2f} | {found.mean_calls:.2f} | {found.mean_winners:.2f}"
    ties = sum(found.winners[2:]) / games
    shares = " | ".join(f"{share:.1%}" for share in [ties, *found.kind_share.values()])
    return f"| {cards:,} | {means} | {shares} |"


def chart() -> Figure:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    for cards, style in HALLS.items():
        chances = [odds.chance_by_call(calls, cards) for calls in range(76)]
        axes.plot(chances, style, linewidth=2.5, label=f"{cards:,}")
    axes.legend(title="Cards in play", loc="lower right", handlelength=3)
    axes.set(title="The chance that somebody has a bingo", xlabel="Balls called", xlim=(0, 75))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description="How long a game of bingo lasts.")
    parser.add_argument("--games", type=int, default=1_000_000, help="games for each size of hall")
    parser.add_argument("--chart", default="game-length.png", help="where to save the chart")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    rows = [table_row(cards, options.games) for cards in HALLS]
    print("| Cards | Calls, exact | Calls, simulated | Winners | Tie | Row | Column | Diagonal |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|", *rows, sep="\n")
    chart().savefig(options.chart, dpi=120)


if __name__ == "__main__":
    main()
