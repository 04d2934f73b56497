"""Trains the network that names the glyphs in Minesweeper screenshots, on drawings alone.

    python bench/mines_train.py crates/certes-mines/src/screenshot/network.bin

It needs NumPy, Pillow and the fonts that mines_glyphs.py lists, and takes about a minute. Each layer
is written as a scale, the biases (both little-endian f32), and a row of i8 weights for each input.
"""

from __future__ import annotations

import sys
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from mines_glyphs import FONTS, blocky, flag, junk, typed, wedged_one

Floats: TypeAlias = NDArray[np.float32]

# The digits, then a flag, `?`, `/` and anything else; as in screenshot/glyph.rs.
FLAG, QUESTION, SLASH, OTHER = 10, 11, 12, 13
INPUT, HIDDEN = 16, 96
DRAWINGS, COPIES, EPOCHS, BATCH = 16_000, 5, 24, 256
LETTERS = "AacdEeHhKkMmNnRrUuVvWwXxYy%#*+="


def drawing(label: int, rng: Random) -> Image.Image:
    name, bolder = rng.choice(FONTS), rng.choice([0, 0, 0, 1, 2])
    if label == 1 and rng.random() < 0.25:
        return wedged_one(rng)
    if label < FLAG and rng.random() < 0.35:
        down = rng.uniform(0.12, 0.24)
        return blocky(str(label), rng.randrange(60), (down * rng.uniform(1, 1.6), down))
    if label == FLAG:
        cloth, pole = flag(rng)
        shades = [1.0, rng.choice([1, rng.uniform(0.5, 1)])]
        rng.shuffle(shades)
        both = ImageChops.lighter(
            cloth.point(lambda v: v * shades[0]), pole.point(lambda v: v * shades[1])
        )
        return both.crop(both.getbbox())
    if label < OTHER:
        return typed("0123456789 ?/"[label], name, bolder)
    text = rng.choice([rng.choice(LETTERS), str(rng.randrange(10, 100))])
    return typed(text, name) if rng.random() < 0.5 else junk(rng)


def degraded(image: Image.Image, rng: Random) -> Floats:
    """The drawing as a small, soft cell would hold it, fitted to the network's input."""
    if rng.random() < 0.2:
        image = image.rotate(rng.uniform(-7, 7), Image.Resampling.BILINEAR, expand=True)
    height = rng.uniform(7, 13) if rng.random() < 0.5 else rng.uniform(13, 26)
    scale = image.height / height
    across = scale / stretch(rng)
    pad = round(4 * max(scale, across))
    canvas = Image.new("L", (image.width + 2 * pad, image.height + 2 * pad))
    canvas.paste(image, (pad + rng.randrange(-3, 4), pad + rng.randrange(-3, 4)))
    size = (round(canvas.width / across), round(canvas.height / scale))
    small = canvas.resize(size, Image.Resampling.BOX)
    small = small.filter(ImageFilter.GaussianBlur(rng.uniform(0, 0.75)))
    ink = np.asarray(small, np.float32)
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(ink.shape, np.float32)
    ink = ink / ink.max() + rng.uniform(0, 0.06) * noise
    ink = np.clip((ink - rng.uniform(0.15, 0.35)) * 2, 0, 1)
    rows, columns = (np.flatnonzero((ink > 0.4).any(axis)) for axis in (1, 0))
    # A glyph that fills its cell loses a little to the margin.
    top, bottom = (rng.choice([0, 0, rng.uniform(0, 0.06 * height)]) for _ in range(2))
    y0, y1, x0, x1 = rows[0] + top, rows[-1] + 1 - bottom, columns[0], columns[-1] + 1
    half = max(y1 - y0, x1 - x0) / 2 * rng.uniform(0.97, 1.05)
    x, y = (x0 + x1) / 2 + rng.uniform(-0.4, 0.4), (y0 + y1) / 2 + rng.uniform(-0.3, 0.3)
    box = (x - half, y - half, x + half, y + half)
    fitted = Image.fromarray(ink).transform(
        (2 * INPUT, 2 * INPUT), Image.Transform.EXTENT, box, Image.Resampling.BILINEAR
    )
    return np.asarray(fitted.reduce(2), np.float32).ravel()


def stretch(rng: Random) -> float:
    return rng.uniform(0.9, 1.15) if rng.random() < 0.5 else rng.uniform(0.65, 1.35)


def train(inputs: Floats, labels: NDArray[np.int64]) -> list[Floats]:
    """One hidden layer, by Adam with dropout of inputs and a falling rate."""
    rng = np.random.default_rng(0)
    shapes = [(INPUT * INPUT, HIDDEN), (HIDDEN,), (HIDDEN, OTHER + 1), (OTHER + 1,)]
    weights = [0.06 * rng.standard_normal(shape, np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    steps = EPOCHS * len(labels) // BATCH
    for step in range(steps):
        batch = rng.integers(len(labels), size=BATCH)
        x = inputs[batch] * (rng.random((BATCH, INPUT * INPUT), np.float32) > 0.04)
        hidden = np.maximum(x @ weights[0] + weights[1], 0)
        scores = hidden @ weights[2] + weights[3]
        error = np.exp(scores - scores.max(1, keepdims=True))
        error /= error.sum(1, keepdims=True)
        error[np.arange(BATCH), labels[batch]] -= 1
        back = (error @ weights[2].T) * (hidden > 0)
        slopes = [x.T @ back, back.sum(0), hidden.T @ error, error.sum(0)]
        rate = 0.004 * min((step + 1) / 200, 1 - step / steps)
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-3) + 0.1 * weight)
    return weights


def main(path: Path) -> None:
    rng = Random(0)
    drawn = rng.choices(range(OTHER + 1), [1, 2] + [1] * 8 + [3, 1, 0.4, 3], k=DRAWINGS)
    images = (drawing(label, rng) for label in drawn)
    inputs = np.stack([degraded(image, rng) for image in images for _ in range(COPIES)])
    labels, held = np.repeat(drawn, COPIES), DRAWINGS * COPIES // 20
    weights = train(inputs[held:], labels[held:])
    scores = np.maximum(inputs[:held] @ weights[0] + weights[1], 0) @ weights[2] + weights[3]
    print(f"right on drawings that were held out: {np.mean(scores.argmax(1) == labels[:held]):.2%}")
    with path.open("wb") as file:
        for matrix, biases in (weights[:2], weights[2:]):
            scale = np.abs(matrix).max() / 127
            file.write(np.append(scale, biases).astype("<f4").tobytes())
            file.write(np.round(matrix / scale).astype(np.int8).tobytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
