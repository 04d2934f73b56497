"""Simulated screenshots of Minesweeper, in skins modelled on the common games.

    python bench/mines_screens.py FOLDER COUNT [SEED]

writes the pictures and a truth.jsonl. They are scaled, compressed and set among other windows.
"""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from PIL import Image, ImageColor, ImageDraw

from mines_glyphs import FONTS, blocky, flag, typed

BRIGHT = ["#00f", "#008000", "#f00", "#000080", "#800000", "#008080", "#000", "#808080"]
PASTEL = ["#7cc7ff", "#66c266", "#f78", "#e8f", "#da2", "#6cc", "#999", "#d0d8e0"]
MUTED = ["#1976d2", "#388e3c", "#d32f2f", "#7b1fa2", "#ff8f00", "#0097a7", "#424242", "#777"]
SEGMENTS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]
SIZES = [
    (9, 9, 10),
    (8, 8, 10),
    (16, 16, 40),
    (30, 16, 99),
    (10, 8, 10),
    (18, 14, 40),
    (12, 17, 35),
]


@dataclass(frozen=True)
class Skin:
    """`tiles` is bevel, gap, checker or merged. Two colours alternate, or with `fade` blend."""

    tiles: str
    hidden: tuple[str, str]
    opened: tuple[str, str]
    lines: str
    page: str
    inks: list[str]
    flag: tuple[str, str] = ("#f00", "#000")
    shine: str = "#fff"
    fade: bool = False
    tinted: bool = False


GREY, SLATE = ("#c0c0c0",) * 2, ("#4c545c",) * 2
SKINS = {
    "classic": Skin("bevel", GREY, GREY, "#808080", "#c0c0c0", BRIGHT),
    "dark": Skin(
        "bevel", SLATE, ("#384048",) * 2, "#222a32", "#464e56", PASTEL, ("#f55", "#ddd"), "#707880"
    ),
    "checker": Skin(
        "checker",
        ("#aad751", "#a2d149"),
        ("#e5c29f", "#d7b899"),
        "#87af3a",
        "#4a752c",
        MUTED,
        ("#f23607", "#e63307"),
    ),
    "glossy": Skin(
        "gap",
        ("#a0d8ff", "#3848c0"),
        ("#dce6f6", "#b0bcdc"),
        "#181c30",
        "#c8d4e8",
        ["#4050c0", "#206800", "#b00808", *BRIGHT[3:7], "#b00808"],
        ("#e01010", "#f0f0e0"),
        fade=True,
    ),
    "tinted": Skin(
        "gap",
        ("#babdb6",) * 2,
        ("#dededc",) * 2,
        "#f6f5f4",
        "#f6f5f4",
        ["#2e3436"] * 8,
        ("#2e3436",) * 2,
        tinted=True,
    ),
    "phone": Skin("gap", ("#1e88e5",) * 2, ("#fff",) * 2, "#eee", "#eee", MUTED, ("#fff", "#fff")),
    "merged": Skin(
        "merged",
        ("#d5d2cc",) * 2,
        ("#212121", "#272727"),
        "#212121",
        "#212121",
        ["#d5d2cc"] * 8,
        ("#333", "#333"),
    ),
}
TINTS = ["#ddfac3", "#ecedbf", "#eddab4", "#edc38a", "#f7a1a2", "#fea785", "#ff7d60", "#ff323c"]


def position(rng: Random, width: int, height: int, count: int) -> list[str]:
    """A game after some safe clicks, with some of the mines that touch a number flagged."""
    cells = [(y, x) for y in range(height) for x in range(width)]
    mines, shown = set(rng.sample(cells, count)), dict[tuple[int, int], str]()

    def around(y: int, x: int) -> list[tuple[int, int]]:
        near = [(y + a, x + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
        return [(a, b) for a, b in near if 0 <= a < height and 0 <= b < width]

    safe, share = [cell for cell in cells if cell not in mines], rng.uniform(0.1, 0.8)
    while len(shown) < share * len(safe):
        near = [cell for it in shown for cell in around(*it) if cell not in mines]
        waiting = [rng.choice(near if near and rng.random() < 0.97 else safe)]
        while waiting:
            if (cell := waiting.pop()) not in shown:
                shown[cell] = str(len(mines.intersection(around(*cell))))
                waiting += around(*cell) if shown[cell] == "0" else []
    flagged = rng.choice([0, 0.5, 0.9])
    seen = [mine for mine in sorted(mines) if any(cell in shown for cell in around(*mine))]
    shown |= {mine: "F" for mine in seen if rng.random() < flagged}
    return ["".join(shown.get((y, x), "#") for x in range(width)) for y in range(height)]


def stamp(page: Image.Image, mask: Image.Image, x: float, y: float, tall: float, ink: str) -> None:
    size = (max(round(mask.width * tall / mask.height), 1), round(tall))
    corner = (round(x - size[0] / 2), round(y - size[1] / 2))
    page.paste(ink, corner, mask.resize(size, Image.Resampling.LANCZOS))


def led(draw: ImageDraw.ImageDraw, number: int, left: float, top: float, unit: float) -> None:
    """Three digits of 13 by 23 units."""
    draw.rectangle((left, top, left + 39 * unit, top + 23 * unit), "#000")
    bars = {"a": (3, 1), "g": (3, 10.3), "d": (3, 19.6)}
    posts = {"f": (1, 3), "b": (9.5, 3), "e": (1, 12.5), "c": (9.5, 12.5)}
    for place, digit in enumerate(f"{number:03}"):
        for name, (x, y) in (bars | posts).items():
            x0, y0 = left + (13 * place + x) * unit, top + y * unit
            wide, tall = (7, 2.4) if name in bars else (2.4, 7.5)
            ink = "#f00" if name in SEGMENTS[int(digit)] else "#400"
            draw.rectangle((x0, y0, x0 + wide * unit, y0 + tall * unit), ink)


def tile(draw: ImageDraw.ImageDraw, skin: Skin, symbol: str, box: list[int], mix: float) -> None:
    (x0, y0, x1, y1), is_hidden = box, symbol in "#F"
    a, b = map(ImageColor.getrgb, skin.hidden if is_hidden else skin.opened)
    fill = tuple(round(u + (v - u) * mix) for u, v in zip(a, b, strict=True))
    if skin.tinted and symbol not in "#F0":
        fill = ImageColor.getrgb(TINTS[int(symbol) - 1])
    rim = round((x1 - x0) / 8)
    if skin.tiles == "gap":
        gap = max(rim // 3, 1)
        draw.rectangle(box, skin.lines)
        draw.rounded_rectangle((x0 + gap, y0 + gap, x1 - gap, y1 - gap), rim // 2, fill)
    elif skin.tiles == "bevel":
        draw.rectangle(box, skin.lines)
        if is_hidden:
            draw.polygon([(x0, y0), (x1, y0), (x0, y1)], skin.shine)
            draw.rectangle((x0 + rim, y0 + rim, x1 - rim, y1 - rim), fill)
        else:
            draw.rectangle((x0 + rim // 2, y0 + rim // 2, x1, y1), fill)
    else:
        draw.rectangle(box, fill)


def game(rng: Random, skin: Skin, rows: list[str], left: int) -> Image.Image:
    """The game's window, with cells of 48 pixels."""
    side, margin, head = 48, rng.randrange(20, 70), rng.randrange(130, 200)
    size = (side * len(rows[0]) + 2 * margin, side * len(rows) + head + margin)
    page, name = Image.new("RGB", size, skin.page), rng.choice(FONTS)
    draw, (cloth, pole) = ImageDraw.Draw(page), flag(rng)
    is_bevel = skin.tiles == "bevel"
    tall = side * (rng.choice([0.62, 0.62, 0.72]) if is_bevel else rng.uniform(0.38, 0.66))
    if is_bevel:
        draw.rectangle(
            (margin - 9, head - 9, size[0] - margin + 8, size[1] - margin + 8), skin.lines
        )
        led(draw, left, margin + 12, head - 115, 3)
        led(draw, rng.randrange(999), size[0] - margin - 129, head - 115, 3)
    else:
        ink = "#fff" if sum(ImageColor.getrgb(skin.page)) < 400 else "#222"
        stamp(page, typed(str(left), name), size[0] * 0.35, head - 60, 28, ink)
        stamp(page, typed(f"{rng.randrange(999):03}", name), size[0] * 0.65, head - 60, 28, ink)
    digits = [blocky(d, 0, (0.3, 0.2)) if is_bevel else typed(d, name) for d in "12345678"]
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            x0, y0 = margin + x * side, head + y * side
            mix = (x / len(row) + y / len(rows)) / 2 if skin.fade else (x + y) % 2
            tile(draw, skin, symbol, [x0, y0, x0 + side - 1, y0 + side - 1], mix)
            centre = (x0 + side / 2, y0 + side / 2)
            if symbol == "F":
                stamp(page, pole, *centre, side * 0.75, skin.flag[1])
                stamp(page, cloth, *centre, side * 0.75, skin.flag[0])
            elif symbol not in "#0":
                stamp(page, digits[int(symbol) - 1], *centre, tall, skin.inks[int(symbol) - 1])
    return page


def desktop(rng: Random, window: Image.Image) -> Image.Image:
    """The window among others, which hold lines of text."""
    size = (window.width + rng.randrange(700), window.height + rng.randrange(400))
    page = Image.new("RGB", size, rng.choice(["#fff", "#202124", "#3a6ea5"]))
    draw = ImageDraw.Draw(page)
    for _ in range(4):
        x, y, step = rng.randrange(size[0]), rng.randrange(size[1]), rng.randrange(14, 30)
        draw.rectangle((x, y, x + 300, y + 12 * step), "#f4f4f4", "#888")
        for line in range(11):
            draw.text((x + 8, y + 8 + line * step), f"Time {rng.random():.9f} Best 3BV", "#000")
    x, y = rng.randint(0, size[0] - window.width), rng.randint(0, size[1] - window.height)
    page.paste(window, (x, y))
    return page


def write(folder: Path, count: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "truth.jsonl").open("w") as truth:
        for number in range(count):
            rng, name = Random(f"{seed} {number}"), list(SKINS)[number % len(SKINS)]
            width, height, mines = rng.choice(SIZES)
            rows, skin = position(rng, width, height, mines), SKINS[name]
            if name == "phone" and rng.random() < 0.5:
                skin = replace(skin, opened=(skin.page,) * 2)
            page = game(rng, skin, rows, mines - "".join(rows).count("F"))
            scale = rng.uniform(15, 30 if width > 12 else 60) / 48
            size = (round(page.width * scale), round(page.height * scale))
            page = page.resize(size, rng.choice([Image.Resampling.BOX, Image.Resampling.BICUBIC]))
            page = desktop(rng, page) if rng.random() < 0.5 else page
            file = f"{number:03}.{rng.choice(['png', 'jpg'])}"
            page.save(folder / file, quality=rng.randrange(60, 95), compress_level=3)
            record = {"file": file, "skin": name, "board": rows, "mines": mines}
            print(json.dumps(record), file=truth)


if __name__ == "__main__":
    write(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 0)
