"""bench.py RUN: measures the CPU time that an adapter adds to a step, while 1,000 bodies fall into a heap."""

import os
import socket
import statistics
import subprocess
import sys
import threading

ROUNDS = 7


def drain(viewer: socket.socket) -> None:
    while True:
        with viewer.accept()[0] as game:
            while game.recv(1 << 20):
                pass


def milliseconds(run: str, port: int, *more: str) -> tuple[float, float]:
    """Returns the mean CPU time of the engine's step, and of the adapter's call after it."""
    env = dict(os.environ, ADAPTER_FLAGS="-O2", SCENE_TIMES="1", BROADSCOPE_TARGET=f"tcp:{port}")
    done = subprocess.run([run, "crowd", *more], env=env, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, end="")
        sys.exit(done.returncode)
    step, call = done.stderr.split()[-2:]
    return float(step), float(call)


def main() -> None:
    run = sys.argv[1]
    with socket.create_server(("127.0.0.1", 0)) as viewer, socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        threading.Thread(target=drain, args=(viewer,), daemon=True).start()
        cases: dict[str, tuple[int, list[str]]] = {
            "no adapter": (nobody.getsockname()[1], ["plain"]),
            "no viewer": (nobody.getsockname()[1], []),
            "a viewer": (viewer.getsockname()[1], []),
        }
        rounds = [{name: milliseconds(run, port, *more) for name, (port, more) in cases.items()} for _ in range(ROUNDS)]
    for name in cases:
        step = statistics.median(each[name][0] for each in rounds)
        call = statistics.median(each[name][1] for each in rounds)
        print(f"{name}: the step takes {step:.3f} ms, and the adapter's call {call:.3f} ms ({call / step:.1%})")


main()
