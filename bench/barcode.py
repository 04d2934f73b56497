"""Barcode figures: reading pictures beside zxing-cpp and ZBar, and decoding widths.

The peers are `pip install zxing-cpp pillow` and ZBar's shared library (Debian's libzbar0). Every
reader is timed on one thread with the grey pixels already in memory.
"""

from __future__ import annotations

import ctypes
import ctypes.util
import hashlib
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zxingcpp
from PIL import Image

from common import CASES, arguments, cargo_bench, certes, duration, json_lines, table

# The symbologies that the peers know. They are not blamed for missing Code 11 or MSI.
SHARED = ("code39", "codabar", "itf", "ean13", "ean8", "upca", "upce", "code128", "code93")
# Japanese books have both of these symbols, and the truth gives only one.
BOOK = {"9784872348880", "1920081045006"}
TIERS = [
    "clean",
    "inverted",
    "rotated",
    "noise",
    "ink",
    "lowres",
    "blur",
    "shake",
    "scene",
    "curved",
    "glare",
    "mixed",
    "photo",
    "artwork",
    "negative",
    "tuned on",
    "held out",
]

Symbols = list[tuple[str, str]]
Reader = Callable[[Image.Image], Symbols]


@dataclass(frozen=True)
class Attempt:
    """What one reader made of one picture."""

    truth: tuple[str | None, str | None]
    symbols: Symbols
    seconds: float


def zxing(picture: Image.Image) -> Symbols:
    linear = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.AllLinear)
    found = zxingcpp.read_barcodes(picture, formats=linear)
    return [(it.format.name.lower(), it.bytes.decode("latin-1")) for it in found]


def comparable(kind: str, text: str) -> tuple[str, str]:
    """Readers differ in how they write the EAN family, so each is given as an EAN-13 or EAN-8."""
    if kind == "upce" and len(text) == 8:
        cut = {"0": 3, "1": 3, "2": 3, "3": 4, "4": 5}.get(text[6], 6)
        head = text[:cut] + (text[6] if cut == 3 else "")
        tail = text[cut:6] + (text[6] if cut == 6 else "")
        text = head + tail.zfill(11 - len(head)) + text[7]
    if kind in ("upca", "upce", "ean13", "isbn"):
        return "ean13", text.zfill(13)
    return "code39" if kind.startswith("code39") or kind == "code32" else kind, text


def truths_in(folder: Path) -> list[Any]:
    """The truth about each picture. A third of the retail ones, by their names, is never tuned on."""
    truths = json_lines(folder / "truth.jsonl")
    for truth in truths:
        if "tier" not in truth:
            held = int(hashlib.sha256(truth["file"].encode()).hexdigest(), 16) % 3 == 0
            truth.update(tier="held out" if held else "tuned on", encoded=truth["text"])
        # These reference negatives are whole symbols, whose texts are not recorded.
        kind = truth.get("params", {}).get("kind", "")
        if kind.startswith(("ean", "code")) or kind.endswith("2of5"):
            truth["tier"] = "other kinds"
    return truths


def zbar() -> Reader | None:
    """ZBar through its C interface, with only the shared symbologies switched on."""
    path = ctypes.util.find_library("zbar")
    if path is None:
        print("note: install libzbar to measure that peer", file=sys.stderr)
        return None
    library, pointer = ctypes.CDLL(path), ctypes.c_void_p
    names = dict(zip((39, 38, 25, 13, 8, 12, 9, 128, 93), SHARED, strict=True))

    def call(name: str, *words: Any, gives: Any = pointer) -> Any:
        function = getattr(library, f"zbar_{name}")
        function.restype = gives
        return function(*words)

    scanner = pointer(call("image_scanner_create"))
    for kind in (0, *names):
        call("image_scanner_set_config", scanner, kind, 0, int(kind != 0))

    def read(picture: Image.Image) -> Symbols:
        pixels, image = picture.tobytes(), pointer(call("image_create"))
        call("image_set_format", image, ctypes.c_ulong(int.from_bytes(b"Y800", "little")))
        call("image_set_size", image, *picture.size)
        call("image_set_data", image, pixels, ctypes.c_ulong(len(pixels)), None)
        call("scan_image", scanner, image)
        symbols, symbol = [], pointer(call("image_first_symbol", image))
        while symbol:
            kind = call("symbol_get_type", symbol, gives=ctypes.c_int)
            text = call("symbol_get_data", symbol, gives=ctypes.c_char_p)
            symbols.append((names[kind], text.decode("latin-1")))
            symbol = pointer(call("symbol_next", symbol))
        call("image_destroy", image)
        return symbols

    return read


def attempt(read: Reader, path: Path, truth: Any) -> Attempt:
    colour = Image.open(path).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", colour.size, "white"), colour).convert("L")
    times: list[float] = []
    while len(times) < 3 and sum(times) < 0.02:
        start = time.perf_counter()
        symbols = read(picture)
        times.append(time.perf_counter() - start)
    bare = [(kind, text[1:-1] if kind == "codabar" else text) for kind, text in symbols]
    return Attempt((truth["symbology"], truth["encoded"]), bare, min(times))


def score(attempts: list[Attempt]) -> str:
    """Symbols read, pictures with any wrong text, and the mean time."""
    if not attempts:
        return "-"
    right = wrong = 0
    for it in attempts:
        truth = comparable(it.truth[0] or "", it.truth[1] or "")
        found = {comparable(*symbol) for symbol in it.symbols}
        right += truth in found
        wrong += any(not {truth[1], other[1]} <= BOOK for other in found - {truth})
    seconds = duration(sum(it.seconds for it in attempts) / len(attempts))
    read = "" if attempts[0].truth[0] is None else f"{right}/{len(attempts)} read, "
    return f"{read}{wrong} wrong, {seconds}"


def rows(folder: Path, peers: list[Reader | None]) -> Iterator[list[object]]:
    truths = truths_in(folder)
    ours = {
        truth["file"]: Attempt(
            (truth["symbology"], truth["encoded"]),
            [(symbol["symbology"], symbol["encoded"]) for symbol in found["symbols"]],
            found["seconds"],
        )
        for truth, found in zip(truths, cargo_bench("pictures", "time", folder), strict=True)
    }
    for tier in TIERS:
        every = [truth for truth in truths if truth["tier"] == tier]
        shared = [truth for truth in every if truth["symbology"] in (*SHARED, None)]
        if every:
            own = [[ours[truth["file"]] for truth in chosen] for chosen in (every, shared)]
            theirs = [
                [attempt(read, folder / it["file"], it) for it in shared] if read else []
                for read in peers
            ]
            yield [tier, len(every), *map(score, own + theirs)]


def other_rows(scratch: Path, long: bool) -> Iterator[list[object]]:
    widths = certes(
        "barcode", "encode", "123-456789", "--module", 40, "--format", "plain"
    ).stdout.split()[1:]
    rng = random.Random(1)

    def scan() -> str:
        # About one scan in three has a width out of tolerance.
        errors = (5 if rng.random() < 0.005 else rng.randint(-1, 1) for _ in widths)
        measured = (str(int(width) + error) for width, error in zip(widths, errors, strict=True))
        return f"{len(widths)}\n{' '.join(measured)}\n"

    block = "".join(scan() for _ in range(1000))
    for count in (100_000, 1_000_000) if long else (100_000,):
        with open(scratch / "scans.txt", "w") as file:
            file.writelines(block for _ in range(count // 1000))
        run = certes("barcode", "decode", scratch / "scans.txt", runs=3)
        assert run.stdout.count("\n") == count
        yield [
            f"`barcode decode`, {count:,} scans of {len(widths)} regions",
            duration(run.cpu),
            f"{run.megabytes:.0f} MB",
        ]

    scenes = [it for it in json_lines(scratch / "truth.jsonl") if it["tier"] == "scene"]
    with Image.open(scratch / scenes[0]["file"]) as scene:
        scene.resize((4000, 3000), Image.Resampling.BICUBIC).convert("RGB").save(
            scratch / "large.jpg", quality=92
        )
    run = certes("barcode", "read", scratch / "large.jpg", "--json", runs=3)
    assert run.json_lines()[0]["symbols"][0]["encoded"] == scenes[0]["encoded"]
    yield [
        "`barcode read`, a simulated 12-megapixel JPEG, decoding included",
        duration(run.cpu),
        f"{run.megabytes:.0f} MB",
    ]


def main() -> None:
    long = arguments(__doc__).parse_args().long
    peers = [zxing, zbar()]
    header = [
        "Tier",
        "Pictures",
        "Certes, every kind",
        "Certes, the peers' kinds",
        "zxing-cpp",
        "ZBar",
    ]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # These seeds are far from those that the tests and the tuning use.
        counts = (200, 1000) if long else (25, 150)
        cargo_bench("pictures", "simulate", scratch, 1_000_000, *counts)
        table("Barcodes: whole commands", ["Work", "CPU", "Peak memory"], other_rows(scratch, long))
        for title, folder in (
            ("the simulated reference pictures", CASES / "barcode" / "images"),
            ("real photographs and artwork", CASES / "barcode" / "photos"),
            ("retail photographs", CASES / "barcode" / "retail"),
            ("pictures from our own simulator", scratch),
        ):
            if folder.is_dir():
                table(f"Barcodes: {title}", header, rows(folder, peers))
            else:
                print(f"note: {title} are not beside the repository", file=sys.stderr)


if __name__ == "__main__":
    main()
