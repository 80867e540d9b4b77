"""Measures what an adapter adds to a step, for the benchmarks."""

from __future__ import annotations

import os
import statistics
import time
from typing import Callable

from broadscope_capture import Capture
from traces import target_of, unused_port

# Makes a game, attaches it if there is a target, and returns its step and its capture.
Start = Callable[["str | None"], "tuple[Callable[[], None], Capture | None]"]


def compare(start: Start, warm_up: int, steps: int) -> None:
    """Prints the median CPU time of a step. Recording goes to the null device, so that no viewer shares the CPU."""
    with unused_port() as nobody:
        targets = {"no adapter": None, "no viewer": target_of(nobody), "recording": os.devnull}
        times: dict[str, list[float]] = {name: [] for name in targets}
        for _ in range(5):
            for name, target in targets.items():
                step, capture = start(target)
                for _ in range(warm_up):
                    step()
                began = time.process_time()
                for _ in range(steps):
                    step()
                times[name].append((time.process_time() - began) * 1000 / steps)
                if capture:
                    capture.close()
    plain = statistics.median(times["no adapter"])
    for name, each in times.items():
        print(f"{name:12}{statistics.median(each):8.3f} ms {statistics.median(each) / plain - 1:+8.0%}")
