"""A student's broad phase, sound or with the mistake that its argument names."""
import json
import math
import os
import subprocess
import sys
import time

MISTAKE = sys.argv[1] if len(sys.argv) > 1 else ""


def cells(start: float, length: float) -> range:
    if MISTAKE == "corner-only":
        length = 0
    if MISTAKE == "small-only":
        length = min(length, 32)
    if MISTAKE == "whole-pixels":
        length -= 1
    first, last = math.floor(start / 32), math.floor((start + length) / 32)
    if MISTAKE == "positive-only":
        first = max(first, 0)
    return range(first, min(last, 1000) + 1 if MISTAKE == "near-only" else last + 1)


def candidates(boxes: list[list[float]]) -> list[tuple[float, float]]:
    if MISTAKE in ("all", "none"):
        return [(a[0], b[0]) for a in boxes for b in boxes if a[0] < b[0] and MISTAKE == "all"]
    table: dict[tuple[int, int], list[float]] = {}
    pairs = []
    for name, x, y, width, height in boxes:
        for column in cells(x, width):
            for row in cells(y, height):
                cell = table.setdefault((column, row), [])
                pairs += [(other, name) for other in cell]
                if MISTAKE != "eight-a-cell" or len(cell) < 8:
                    cell.append(name)
    return pairs


def misbehave() -> None:
    if MISTAKE == "crash":
        raise ValueError("my own words")
    if MISTAKE == "chatter":
        print("debugging")
    if MISTAKE == "hang":
        child = subprocess.Popen(["sleep", "600"])
        with open("processes", "w", encoding="ascii") as file:
            file.write(f"{os.getpid()} {child.pid}")
        time.sleep(600)
    while MISTAKE == "flood":
        sys.stdout.write("x" * 1_000_000)


for line in sys.stdin:
    misbehave()
    found = [(0.0, 1.0)] if MISTAKE == "index" else candidates(json.loads(line)["objects"])
    print(json.dumps({"candidates": found, "draw": [{"line": [0, 32, 640, 32]}]}), flush=True)
