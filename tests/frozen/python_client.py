"""Frozen: never edit this file. See README.md.

A game in Python that makes every call of the capture client, and misses one pair on frame 1.
"""

import sys

from broadscope_capture import USUAL_PORT, Capture


def play(target: str) -> None:
    capture = Capture(target=target, game="Python", interactions=[("player", "coin")], nodeSize=64)
    wall = object()
    for frame in range(3):
        assert capture.recording
        capture.box(1, "player", 0, 0, 10, 10, jumped=True, category=1, mask=3)
        capture.box(thing=2, type="coin", x=5, y=5, width=4, height=4)
        capture.box("collected", "coin", 1, 1, 2, 2)
        capture.box(wall, "wall", 0, 0, 16, 16)
        if frame != 1:
            capture.pair(thing=1, other=2)
        capture.ignore(1, "collected", reason="already collected")
        capture.end_frame(notes=["a note"], timings={"collide": 0.5}, dirty=[(0, 0)])
    capture.close()
    assert not capture.recording


assert USUAL_PORT == 7447
play(sys.argv[1])
