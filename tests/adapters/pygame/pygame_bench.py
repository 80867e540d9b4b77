"""Measures a frame that moves and draws 1,000 sprites, and tests 100 of them against the other 900."""

from __future__ import annotations

from typing import Callable

import pygame

from broadscope_capture import Capture
from broadscope_pygame import attach_pygame
from costs import compare
from games import SCREEN, Game

pygame.display.init()
screen = pygame.display.set_mode(SCREEN.size)


def start(target: str | None) -> tuple[Callable[[], None], Capture | None]:
    game = Game()
    for index in range(1000):
        box = (game.random.randrange(640), game.random.randrange(480), 8, 8)
        game.add("rock" if index % 10 else "bullet", box, (game.random.choice((-1, 1)), game.random.randint(-1, 1)))

    def step() -> None:
        game.everything.update()
        pygame.sprite.groupcollide(game.groups["bullet"], game.groups["rock"], False, False)
        game.everything.draw(screen)
        pygame.display.flip()

    return step, attach_pygame(target) if target else None


compare(start, warm_up=3, steps=20)
