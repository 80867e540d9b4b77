"""Plays a small game on pygame, and prints where its sprites end up: `games.py SCENE [plain]`."""

from __future__ import annotations

import random
import sys
from typing import Any, Callable

import pygame
from pygame import sprite as sprites

from broadscope_pygame import attach_pygame

EachFrame = Callable[[int], None]
SCREEN = pygame.Rect(0, 0, 640, 480)


class Thing(sprites.Sprite):
    rect: pygame.Rect
    image: pygame.surface.Surface

    def __init__(self, kind: str, box: tuple[int, int, int, int], speed: tuple[int, int], *groups: Any) -> None:
        super().__init__(*groups)
        self.kind, self.speed = kind, list(speed)
        self.rect = pygame.Rect(box)
        self.image = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        pygame.draw.ellipse(self.image, "white", self.image.get_rect())

    def update(self, *args: Any, **kwargs: Any) -> None:
        self.rect.move_ip(*self.speed)


class Game:
    def __init__(self) -> None:
        self.everything = sprites.Group()
        self.groups: dict[str, Any] = {kind: sprites.Group() for kind in ("player", "coin", "wall", "bullet", "rock")}
        self.random = random.Random(3)
        self.score = 0

    def add(self, kind: str, box: tuple[int, int, int, int], speed: tuple[int, int] = (0, 0)) -> Thing:
        return Thing(kind, box, speed, self.everything, self.groups[kind])

    def collect(self, player: Thing) -> EachFrame:
        def each_frame(_: int) -> None:
            self.score += len(sprites.spritecollide(player, self.groups["coin"], True))

        return each_frame

    def shoot_walls(self, _: int) -> None:
        self.score += len(sprites.groupcollide(self.groups["bullet"], self.groups["wall"], True, False))


def platformer(game: Game) -> EachFrame:
    """Moves along one axis at a time, and steps back out of the tiles after each."""
    for x in range(0, 640, 32):
        game.add("wall", (x, 400, 32, 32))
    game.add("wall", (320, 368, 32, 32))
    player, velocity = game.add("player", (20, 300, 24, 30)), [3, 0]

    def each_frame(frame: int) -> None:
        velocity[1] = -12 if frame == 120 else velocity[1] + 1
        player.rect.x += velocity[0]
        for wall in sprites.spritecollide(player, game.groups["wall"], False):
            player.rect.right = wall.rect.left if wall.rect else 0
        player.rect.y += velocity[1]
        for wall in sprites.spritecollide(player, game.groups["wall"], False):
            player.rect.bottom, velocity[1] = wall.rect.top if wall.rect else 0, 0

    return each_frame


def pickups(game: Game) -> EachFrame:
    for x in range(60, 600, 30):
        game.add("coin", (x, 105, 12, 12))
    return game.collect(game.add("player", (0, 100, 24, 24), (3, 0)))


def pool(game: Game) -> EachFrame:
    """Fires each bullet again as soon as it has hit, from beyond a wall that it never meets."""
    game.add("wall", (560, 0, 60, 480))
    game.add("wall", (250, 200, 10, 80))
    bullets = [game.add("bullet", (40 * index, 100, 6, 6), (20, 0)) for index in range(6)]

    def each_frame(_: int) -> None:
        for bullet in bullets:
            if sprites.spritecollideany(bullet, game.groups["wall"]):
                game.score += 1
                bullet.rect.topleft = (0, 480 - bullet.rect.y)

    return each_frame


def asteroids(game: Game, collided: Any) -> EachFrame:
    """Has round rocks that wrap round the screen, and a player who cannot be hurt for a while after each hit."""
    player = game.add("player", (300, 220, 40, 40))
    for _ in range(40):
        speed = (game.random.choice((-4, -2, 3)), game.random.randint(-3, 3))
        game.add("rock", (game.random.randrange(640), game.random.randrange(100), 36, 36), speed)
    safe_until = [0]

    def each_frame(frame: int) -> None:
        for rock in game.groups["rock"]:
            rock.rect.center = (rock.rect.centerx % 640, rock.rect.centery % 480)
        if frame % 4 == 0:
            game.add("bullet", (316, 200, 8, 8), (game.random.randint(-6, 6), -8))
        sprites.groupcollide(game.groups["bullet"], game.groups["rock"], True, frame % 9 == 0, collided)
        if frame >= safe_until[0] and sprites.spritecollide(player, game.groups["rock"], False, collided):
            game.score, safe_until[0] = game.score + 1, frame + 40

    return each_frame


def rocks(game: Game) -> EachFrame:
    return asteroids(game, sprites.collide_circle)


def masks(game: Game) -> EachFrame:
    return asteroids(game, sprites.collide_mask)


def ratio(game: Game) -> EachFrame:
    return asteroids(game, sprites.collide_rect_ratio(0.6))


def pile(game: Game) -> EachFrame:
    """Has rocks that each move, test themselves against the rest and step back, until all lie still."""
    floor = game.add("rock", (0, 300, 640, 40))
    falling = [game.add("rock", (100 + 17 * (index % 7), 260 - 24 * index, 22, 22)) for index in range(20)]

    def each_frame(_: int) -> None:
        for rock in falling:
            rock.rect.y += 4
            if len(sprites.spritecollide(rock, game.groups["rock"], False)) > 1 or sprites.collide_rect(rock, floor):
                rock.rect.y -= 4

    return each_frame


def wrong_group(game: Game) -> EachFrame:
    game.add("coin", (100, 105, 12, 12))
    Thing("coin", (200, 105, 12, 12), (0, 0), game.everything)
    return game.collect(game.add("player", (0, 100, 24, 24), (3, 0)))


def never_tested(game: Game) -> EachFrame:
    game.add("wall", (300, 0, 40, 200))
    game.add("bullet", (0, 100, 6, 6), (8, 0))
    return game.collect(game.add("player", (0, 300, 24, 24)))


def thin_wall(game: Game) -> EachFrame:
    game.add("wall", (320, 0, 8, 200))
    game.add("bullet", (0, 100, 6, 6), (50, 0))
    return game.shoot_walls


def stale_rect(game: Game) -> EachFrame:
    player = game.add("player", (0, 100, 96, 96), (1, 0))
    player.image = pygame.transform.scale(player.image, (32, 32))
    return game.collect(player)


SCENES: dict[str, Callable[[Game], EachFrame]] = {scene.__name__.replace("_", "-"): scene for scene in (
    platformer, pickups, pool, rocks, masks, ratio, pile, wrong_group, never_tested, thin_wall, stale_rect)}


def main() -> None:
    pygame.display.init()
    screen, game = pygame.display.set_mode(SCREEN.size), Game()
    if sys.argv[2:] != ["plain"]:
        attach_pygame(expect=[("player", "coin"), ("player", "wall"), ("player", "rock"), ("bullet", "wall"),
                              ("bullet", "rock")])
    each_frame = SCENES[sys.argv[1]](game)
    for frame in range(200):
        game.everything.update()
        each_frame(frame)
        game.everything.draw(screen)
        pygame.display.flip()
    print(game.score, [thing.rect for thing in game.everything])


if __name__ == "__main__":
    main()
