"""Long work: other threads, Ctrl-C and progress."""

import signal
import threading
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import certes

CLOCK = Path(__file__).resolve().parents[3] / "examples/display/clock-frames"
FRAMES = [np.asarray(Image.open(path)) for path in sorted(CLOCK.iterdir())]
# One waits for a thread of its own, one works on the caller's, and one is a series.
ENDLESS = {
    "aside": partial(certes.guess.solve, "mastermind", pegs=5, colours=8),
    "here": partial(certes.display.diagnose, FRAMES * 800),
    "series": lambda **options: list(certes.mines.generate(count=10**6, **options)),
}


@pytest.mark.parametrize("kind", ENDLESS)
def test_ctrl_c_from_another_thread_stops_a_search(kind):
    """The timer can fire only if the search has released the interpreter."""
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        ENDLESS[kind](time_limit=60)
    assert kind == "series" or caught.value.report.outcome == "unfinished"


def test_a_time_limit_gives_what_is_proved():
    assert ENDLESS["aside"](time_limit=0.05).outcome == "unfinished"


def test_progress_is_heard_on_the_calling_thread():
    heard = []
    certes.mines.play(
        preset="beginner", games=500, progress=lambda it: heard.append((it, threading.get_ident()))
    )
    assert heard and all(it.total == 500 and on == threading.get_ident() for it, on in heard)


def test_a_listener_that_raises_stops_the_search():
    with pytest.raises(ZeroDivisionError):
        certes.mines.play(games=10**7, progress=lambda _: 1 / 0)
