"""Measures `certes display log`: its readings on simulated and real video, and its speed at 720p.

DISPLAY_VIDEOS names the folder that `extract.py` made of the reference list of real videos.
The list has one video, so none could be put aside, and it was in view while the logger was written.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, arguments, certes, json_lines, measure, peer, table

RATE = 30
# Each value is shown for this many frames.
HOLD = 10
# Liquid crystal fades over three frames. A multiplexed display has a dark band that rolls across it.
LOOKS = {
    "steady": "null",
    "fading": "tmix=frames=3",
    "flickering": "split[a][b];[b]crop=iw/6:ih,lutyuv=y=0[c];"
    "[a][c]overlay=x='mod(n*W*0.61,3*W)-w':shortest=1",
}


def simulate(folder: Path, count: int) -> list[Path]:
    run = ["cargo", "run", "-q", "--release", "-p", "certes-sim", "--bin", "simulate-displays"]
    program = [os.environ["SIMULATE"]] if "SIMULATE" in os.environ else [*run, "--"]
    subprocess.run([*program, "scales", str(folder), str(count)], cwd=ROOT, check=True)
    return sorted(path for path in folder.iterdir() if path.is_dir())


def film(frames: Path, filters: str, video: Path) -> Path:
    source = ["-framerate", f"{RATE}/{HOLD}", "-i", str(frames / "%d.jpg")]
    even = "scale=trunc(iw/2)*2:trunc(ih/2)*2,format=yuv420p"
    coding = ["-vf", f"{even},fps={RATE},{filters}", "-preset", "veryfast"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *source, *coding, str(video)], check=True)
    return video


def verdict(text: str | None, allowed: list[str]) -> str:
    return "unsure" if text is None else "right" if text in allowed else "wrong"


def simulated(scales: list[Path], folder: Path) -> Iterator[list[object]]:
    for look, filters in LOOKS.items():
        tally: Counter[str] = Counter()
        # Only light-emitting displays flicker, and they have the even seeds.
        for scale in scales[::2] if look == "flickering" else scales:
            texts = json.loads((scale / "truth.json").read_text())["texts"]
            video = film(scale, filters, folder / "video.mp4")
            for sample in certes("display", "log", video, "--json").json_lines():
                # While a value fades, the old one is right too.
                frames = [sample["frame"], max(sample["frame"] - 2 * (look != "steady"), 0)]
                tally[verdict(sample["text"], [texts[frame // HOLD] for frame in frames])] += 1
        yield [f"simulated, {look}", tally.total(), tally["right"], tally["wrong"]]


def real() -> Iterator[list[object]]:
    if not (videos := peer("DISPLAY_VIDEOS")):
        return
    for case in json_lines(videos / "truth.jsonl"):
        video = videos / case["file"]
        samples = certes("display", "log", video, "--every", case["every"], "--json").json_lines()
        pairs = zip(samples, case["texts"], strict=False)
        tally = Counter(verdict(sample["text"], [text]) for sample, text in pairs)
        yield [case["repo"], len(case["texts"]), tally["right"], tally["wrong"]]


def speed(scale: Path, folder: Path, loops: list[int]) -> Iterator[list[object]]:
    wide = "scale=640:-2,pad=1280:720:300:200:gray,noise=alls=3:allf=t"
    once = film(scale, wide, folder / "once.mp4")
    for count in loops:
        video = folder / "long.mp4"
        again = ["-stream_loop", str(count - 1), "-i", str(once), "-c", "copy", str(video)]
        subprocess.run(["ffmpeg", "-v", "error", "-y", *again], check=True)
        run = certes("display", "log", video)
        decode = ["-i", str(video), "-pix_fmt", "rgb24", "-f", "null", "-"]
        alone = measure(["ffmpeg", "-v", "error", *decode])
        frames = len(run.stdout.splitlines()) - 1
        rates = [f"{frames / each.cpu:.0f}" for each in (run, alone)]
        yield [frames, *rates, f"{run.megabytes:.0f} MB"]


def main() -> None:
    is_long = arguments(__doc__).parse_args().long
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scales = simulate(folder / "scales", 10 if is_long else 2)
        rows = (*simulated(scales, folder), *real())
        table("Logging a scale", ["Video", "Samples", "Right", "Wrong"], rows)
        header = ["Frames", "A CPU second, with ffmpeg (target 100)", "ffmpeg alone", "Peak memory"]
        table("Logging 720p", header, speed(scales[0], folder, [2, 100 if is_long else 10]))


if __name__ == "__main__":
    main()
