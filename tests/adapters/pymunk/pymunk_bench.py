"""Measures a step of 1,000 circles and boxes that are settling in a pit."""

from __future__ import annotations

import functools
from typing import Callable

from broadscope_capture import Capture
from broadscope_pymunk import attach_pymunk
from costs import compare
from scenes import Game, Kind


def start(target: str | None) -> tuple[Callable[[], None], Capture | None]:
    game = Game()
    game.ground()
    for x in (-530, 530):
        game.fixed(Kind.WALL, (40, 2000), x, 1000)
    for index in range(1000):
        row, column = divmod(index, 100)
        game.add(Kind.CRATE, 5 if index % 2 else (9, 9), column * 10 - 498 + row % 2 * 4, 5 + row * 10)
    return functools.partial(game.space.step, 1 / 60), attach_pymunk(game.space, target) if target else None


compare(start, warm_up=30, steps=30)
