"""Random drawings of what a Minesweeper cell can show: for training, and for simulated screenshots.

Type comes from Debian's fonts-dejavu-core, fonts-liberation, fonts-roboto-unhinted, fonts-open-sans,
fonts-cantarell, fonts-freefont-ttf and fonts-lato. Blocky digits, flags and mines are drawn here.
"""

from __future__ import annotations

import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

SIDE = 96
FONTS = [
    "DejaVuSans",
    "DejaVuSans-Bold",
    "DejaVuSansMono",
    "DejaVuSansMono-Bold",
    "DejaVuSerif-Bold",
    "LiberationSans-Regular",
    "LiberationSans-Bold",
    "LiberationMono-Bold",
    "LiberationSerif-Bold",
    "Roboto-Regular",
    "Roboto-Medium",
    "Roboto-Bold",
    "Roboto-Black",
    "OpenSans-Regular",
    "OpenSans-Bold",
    "OpenSans-ExtraBold",
    "Cantarell-Regular",
    "Cantarell-Bold",
    "Cantarell-ExtraBold",
    "FreeSansBold",
    "FreeMonoBold",
    "Lato-Regular",
    "Lato-Bold",
    "Lato-Black",
]

# Ways to draw each digit with a square pen: strokes of points, each as x and y from 0 to 9.
STROKES = {
    "0": ["10 80 91 98 89 19 08 01 10"],
    "1": ["22 50 59|19 89", "13 40 50 59|19 99", "50 59", "31 50 59", "20 50 59|19 99"],
    "2": ["02 01 10 80 91 93 65 26 07 09 99", "00 90 94 05 09 99", "00 80 91 93 84 15 06 09 99"],
    "3": ["00 80 91 93 84 34|84 95 98 89 09", "00 90 99 09|24 94", "01 10 80 93 64 96 89 19 08"],
    "4": ["30 04 94|70 79", "00 05 95|90 99", "20 05 95|70 79", "79 70 06 96", "10 15 95|70 79"],
    "5": ["90 00 04 84 95 98 89 09", "90 00 04 94 99 09", "90 00 03 83 94 98 89 19 08"],
    "6": ["80 10 01 08 19 89 98 95 84 04", "90 00 09 99 94 04"],
    "7": ["00 90 93 59", "00 90 99", "00 90 92 46 49", "02 00 90 39"],
    "8": ["10 80 91 93 84 14 03 01 10|14 05 08 19 89 98 95 84", "00 90 99 09 00|04 94"],
    "9": ["19 89 98 91 80 10 01 04 15 95", "09 99 90 00 05 95"],
}


@cache
def font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(next(Path("/usr/share/fonts").rglob(f"{name}.[ot]tf")), 56)


def blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("L", (SIDE, SIDE))
    return image, ImageDraw.Draw(image)


@cache
def typed(text: str, name: str, bolder: int = 0) -> Image.Image:
    image = Image.new("L", (SIDE * len(text), SIDE))
    draw = ImageDraw.Draw(image)
    draw.text((16, 12), text, 255, font(name), stroke_width=bolder, stroke_fill=255)
    return image.crop(image.getbbox())


def blocky(digit: str, style: int, pen: tuple[float, float]) -> Image.Image:
    """`pen` is the width and height of the pen, as shares of the digit's."""
    image, draw = blank()
    across, down = (30 * share / (1 - share) for share in pen)
    for stroke in STROKES[digit][style % len(STROKES[digit])].split("|"):
        points = [
            (18 + int(x) * 60 / 9, 18 + int(y) * 60 / 9) for x, y in map(list, stroke.split())
        ]
        for (x0, y0), (x1, y1) in pairwise(points):
            for step in range(17):
                x, y = x0 + (x1 - x0) * step / 16, y0 + (y1 - y0) * step / 16
                draw.rectangle((x - across, y - down, x + across, y + down), 255)
    return image.crop(image.getbbox())


def wedged_one(rng: Random) -> Image.Image:
    """The 1 of the classic skins, whose solid beak and wide foot make it much like a flag."""
    image, draw = blank()
    stem, foot, beak = rng.uniform(9, 17), rng.uniform(24, 40), rng.uniform(20, 36)
    draw.rectangle((48 - stem, 8, 48 + stem, 88), 255)
    draw.rectangle((48 - foot, rng.uniform(68, 76), 48 + foot, 88), 255)
    draw.polygon([(48, 8), (48 - beak, low := rng.uniform(30, 42)), (48, low)], 255)
    draw.polygon([(0, 0), (48 + stem / 3, 0), (0, 56)], 0)
    return image.crop(image.getbbox())


def flag(rng: Random) -> tuple[Image.Image, Image.Image]:
    """The cloth, and the pole with its foot, on the same canvas."""
    (cloth, draw), (pole, stand) = blank(), blank()
    side = rng.choice([-1, 1, 1])
    x, top, thick = 48 - side * 14, 10, rng.uniform(1.5, 5)
    reach, drop = side * rng.uniform(28, 54), rng.uniform(32, 52)
    start = top + rng.choice([0, 0, 4])
    if rng.random() < 0.55:
        tip = start + drop * rng.uniform(0.35, 0.7)
        outline = [(x, start), (x + reach, tip), (x, start + drop)]
    else:
        wave, turn, slope = rng.uniform(0, 5), rng.uniform(0, 6), rng.uniform(-3, 10)
        upper = [
            (x + reach * t / 8, start + wave * math.sin(turn + t * 0.8) + slope * t / 8)
            for t in range(9)
        ]
        notch = [(x + reach * rng.choice([1, 1, 0.7]), start + slope + drop / 2)]
        outline = upper + notch + [(a, b + drop) for a, b in reversed(upper)]
    draw.polygon(outline, 255)
    stand.rectangle((x - thick, top, x + thick, 84), 255)
    foot = rng.choice(["none", "none", "steps", "bar", "mound"])
    wide, middle = rng.uniform(12, 32), x + side * rng.choice([0, 0, 5])
    if foot == "steps":
        stand.rectangle((middle - wide / 2, 62, middle + wide / 2, 84), 255)
    if foot in ("steps", "bar"):
        stand.rectangle((middle - wide, rng.uniform(68, 78), middle + wide, 84), 255)
    if foot == "mound":
        stand.pieslice((x - wide, 70, x + wide, 98), 180, 360, 255)
    return cloth, pole


def junk(rng: Random) -> Image.Image:
    """A mine, a cross, a pointer, a blot, or the lines of a frame."""
    image, draw = blank()
    kind, width = rng.randrange(6), rng.randint(3, 12)
    if kind <= 1:
        radius, spikes = rng.uniform(20, 36), rng.choice([0, 4, 6, 8, 8, 12])
        draw.ellipse((48 - radius, 48 - radius, 48 + radius, 48 + radius), 255)
        for turn in (2 * math.pi * spike / spikes for spike in range(spikes)):
            draw.line((48, 48, 48 + 40 * math.cos(turn), 48 + 40 * math.sin(turn)), 255, width)
        draw.rectangle((36, 36, 44, 44), rng.choice([0, 255]))
    elif kind == 2:
        draw.line((12, 12, 84, 84), 255, width)
        draw.line((12, 84, 84, 12), 255, width)
    elif kind == 3:
        arrow = [(20, 8), (68, 56), (48, 58), (58, 84), (48, 88), (37, 62), (20, 76)]
        draw.polygon(arrow, rng.choice([0, 255]), 255, 5)
    elif kind == 4:
        draw.rectangle((8, 8, 88, rng.uniform(12, 88)), rng.choice([0, 255]), 255, width)
    else:
        draw.line((8, at := rng.uniform(8, 88), 88, at), 255, width)
        draw.line((at := rng.uniform(8, 88), 8, at, 88), 255, width)
    return image.crop(image.getbbox())
