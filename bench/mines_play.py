"""Minesweeper self-play: win rates, and games per CPU second on one thread.

The peers' win rates are their published ones, since telling such rates apart takes hundreds of
thousands of games. By default a run is short and its intervals are wide; --long plays 200,000 games
of each kind.
"""

from __future__ import annotations

from collections.abc import Iterator

import common

SEED = 20_000_001

# Preset, start, games in a short run, the best published win rate, and whose it is.
SERIES = [
    ("expert", "corner", 12_000, "41%", "David Hill's Java solver"),
    ("expert", "opening", 12_000, "54.3%", "David Hill's Java solver"),
    ("intermediate", "corner", 10_000, "78.23%", "MineSweeperProb"),
    ("intermediate", "opening", 10_000, "89.08%", "MineSweeperProb"),
    ("beginner", "corner", 20_000, "91.69%", "MineSweeperProb"),
    ("beginner", "opening", 20_000, "97.17%", "MineSweeperProb"),
]


def rows(long: bool) -> Iterator[list[str]]:
    for preset, start, short, published, peer in SERIES:
        games = 200_000 if long else short
        series = ["--preset", preset, "--start", start, "--games", str(games), "--seed", str(SEED)]
        run = common.certes("mines", "play", *series, "--threads", 1, "--json")
        (score,) = run.json_lines()
        low, high = score["interval"]
        yield [
            f"{preset}, {start}",
            f"{score['games']:,}",
            f"{score['win_rate']:.2%}",
            f"{low:.2%} to {high:.2%}",
            f"{score['games'] / run.cpu:,.0f}",
            f"{published} ({peer})",
        ]


def main() -> None:
    long = common.arguments(__doc__).parse_args().long
    header = ["Game", "Played", "Won", "95% interval", "Games per CPU s", "Best published"]
    common.table("Minesweeper self-play", header, rows(long))


if __name__ == "__main__":
    main()
