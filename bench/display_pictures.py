"""Displays in recordings and photographs, beside ssocr. Needs Debian's `ssocr` on the path."""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from common import CASES, CERTES, arguments, certes, duration, json_lines, measure, table

LEVELS = {"easy": "99.9%", "medium": "99.5%", "hard": "98%"}
# The best of up to 139 settings, chosen on the very pictures that they are measured on.
ROW_FLAGS = "-d -1 -c decimal -T -i 2 -n 3 opening 1 shear 10"
DIGIT_FLAGS = "-d 1 -c digits -t 20 -r 2 crop 3 5 90 86"
PHOTO_SETS = {"rows": ("18", ROW_FLAGS), "digits": ("194", DIGIT_FLAGS), "scenes": ("2", ROW_FLAGS)}
HAS_SSOCR = shutil.which("ssocr") is not None


def simulate(kind: str, folder: Path, count: int) -> Path:
    simulator = CERTES.with_name("simulate-displays")
    subprocess.run([simulator, kind, folder / kind, str(count)], check=True)
    return folder / kind


def false_proofs(report: Any, conditions: str) -> int:
    """The letters that were proved and are not the segment's true condition."""
    proved = report.get("strict") or conditions
    if len(proved) != len(conditions):
        return sum(letter in "WBI" for letter in proved)
    return sum(letter not in ("?", truth) for letter, truth in zip(proved, conditions, strict=True))


def ssocr_times(folder: Path, truth: Any) -> int:
    """The frames whose time ssocr reads, given the window and the polarity, colon ignored."""
    xs, ys = zip(*truth["window"], strict=True)
    left, top = sorted(xs)[1] + 2, min(ys)
    crop = [int(value) for value in (left, top, sorted(xs)[2] - 2 - left, max(ys) - top)]
    polarity = ["-f", "white"] if truth["kind"] == "led" else []
    right = 0
    for frame in truth["frames"]:
        flags: list[str | int] = ["-d", "-1", "-T", *polarity, "crop", *crop]
        text = measure(["ssocr", *flags, folder / frame["file"]]).stdout
        right += "".join(filter(str.isdigit, text)) == frame["time"].replace(":", "")
    return right


def recordings(title: str, root: Path, has_windows: bool) -> None:
    truths = {path.parent: json.loads(path.read_text()) for path in root.glob("*/truth.json")}

    def row(level: str) -> Sequence[object]:
        folders = sorted(folder for folder, truth in truths.items() if truth["level"] == level)
        run = certes("display", "diagnose", *folders, "--json", "--threads", 1, runs=2)
        right = wrong = total = frames = false = 0
        for folder, report in zip(folders, run.json_lines(), strict=True):
            expected = "".join(frame["lit"] for frame in truths[folder]["frames"]).replace(" ", "")
            read = "".join(report.get("frames") or []).replace(" ", "")
            if len(read) == len(expected):
                right += sum(a == b for a, b in zip(read, expected, strict=True))
                wrong += sum(a not in (b, "?") for a, b in zip(read, expected, strict=True))
            total += len(expected)
            frames += len(truths[folder]["frames"])
            false += false_proofs(report, truths[folder]["conditions"])
        peer = "-"
        if HAS_SSOCR and has_windows:
            peer = f"{sum(ssocr_times(folder, truths[folder]) for folder in folders)}/{frames}"
        share, time = f"{right / total:.2%}", duration(run.cpu / frames)
        return [level, len(folders), LEVELS[level], share, wrong, false, time, peer]

    header = ["Level", "Recordings", "Aim", "Segments right", "Wrong", "False proofs"]
    table(title, [*header, "A frame (aim 5 ms)", "ssocr: times read"], map(row, LEVELS))


def photographs(title: str, root: Path, sets: dict[str, tuple[str, str]]) -> None:
    truth = json_lines(root / "truth.jsonl")

    def score(texts: Sequence[str | None], cases: Sequence[Any], cpu: float) -> list[object]:
        right = sum(text == case["text"] for text, case in zip(texts, cases, strict=True))
        wrong = sum(text is not None for text in texts) - right
        return [f"{right}/{len(cases)}", wrong, duration(cpu / len(cases))]

    def rows() -> Iterator[Sequence[object]]:
        for name, (aim, flags) in sets.items():
            cases = [case for case in truth if case["file"].startswith(f"{name}/")]
            files = [root / case["file"] for case in cases]
            run = certes("display", "read", *files, "--json", "--threads", 1, runs=2)
            ours = score([line["text"] for line in run.json_lines()], cases, run.cpu)
            theirs: list[object] = ["-"] * 3
            if HAS_SSOCR:
                runs = [measure(["ssocr", *flags.split(), file]) for file in files]
                texts = [run.stdout.strip() if run.status == 0 else None for run in runs]
                theirs = score(texts, cases, sum(run.cpu for run in runs))
            yield [name, aim, *ours, *theirs]

    header = ["Set", "Aim", "Right", "Wrong", "A picture", "ssocr: right", "wrong", "a picture"]
    table(title, header, rows())


def main() -> None:
    is_long = arguments(__doc__).parse_args().long
    if (CASES / "display").is_dir():
        recordings("Reference recordings (simulated)", CASES / "display" / "frames", True)
        photographs("Real photographs, no flags", CASES / "display" / "photos", PHOTO_SETS)
    with tempfile.TemporaryDirectory() as folder:
        simulated = simulate("recordings", Path(folder), 250 if is_long else 20)
        recordings("Recordings from our simulator", simulated, False)
        simulated = simulate("photos", Path(folder), 300 if is_long else 50)
        sets = dict.fromkeys(LEVELS, ("-", ROW_FLAGS))
        photographs("Photographs from our simulator", simulated, sets)


if __name__ == "__main__":
    main()
