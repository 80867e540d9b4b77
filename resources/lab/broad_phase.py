"""A broad phase to improve on. Grade it with: broadscope grade -- python3 broad_phase.py"""
import json
import sys


def candidates(boxes: list[list[float]]) -> list[tuple[float, float]]:
    """Returns the ids of every two boxes that may overlap. Each box is [id, x, y, width, height]."""
    pairs = []
    for index, (a, ax, ay, aw, ah) in enumerate(boxes):
        for b, bx, by, bw, bh in boxes[index + 1:]:
            if ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah:
                pairs.append((a, b))
    return pairs


# Each line is one frame. Print anything else to sys.stderr.
for line in sys.stdin:
    print(json.dumps({"candidates": candidates(json.loads(line)["objects"])}), flush=True)
