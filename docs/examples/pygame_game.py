"""A ship among rocks and two large hulks, with a spatial hash of its own. The arrows fly the ship.

    python3 pygame_game.py --bug                              live, to `broadscope --listen`
    python3 pygame_game.py --to rocks.jsonl --frames 600      to a file

With --bug, each sprite is filed by its centre alone, so the ends of the hulks hit nothing.
"""

import argparse
import collections
import itertools
import pathlib
import random
import sys
from typing import Callable, Iterable

import pygame
from pygame.rect import Rect

# Your own game would have a copy of the client beside it.
here = pathlib.Path(__file__).resolve().parent
sys.path += [str(here.parent.parent / "core/capture/client"), str(here.parent / "clients")]
from broadscope_capture import Capture  # noqa: E402

SCREEN = Rect(0, 0, 800, 600)
CELL = 50
COLOURS = {"ship": "white", "rock": "grey50", "hulk": "steelblue"}
COLLIDES = {("rock", "ship"), ("hulk", "ship"), ("hulk", "rock"), ("rock", "rock")}

Cells = Iterable[tuple[int, int]]


class Sprite:
    def __init__(self, name: str, kind: str, size: tuple[int, int], speed: int) -> None:
        self.name, self.kind = name, kind
        self.rect = Rect((random.randrange(800 - size[0]), random.randrange(600 - size[1])), size)
        self.velocity = [random.choice((-1, 1)) * random.randint(min(1, speed), speed) for _ in range(2)]

    def move(self) -> None:
        moved = self.rect.move(self.velocity)
        self.rect = moved.clamp(SCREEN)
        self.velocity = [v if moved[axis] == self.rect[axis] else -v for axis, v in enumerate(self.velocity)]


def cells_under(rect: Rect) -> Cells:
    columns = range(rect.left // CELL, rect.right // CELL + 1)
    return itertools.product(columns, range(rect.top // CELL, rect.bottom // CELL + 1))


def cells_around_centre(rect: Rect) -> Cells:
    column, row = rect.centerx // CELL, rect.centery // CELL
    return itertools.product((column, column + 1), (row, row + 1))


def find_hits(sprites: list[Sprite], cells_of: Callable[[Rect], Cells]) -> list[tuple[Sprite, Sprite]]:
    cells = collections.defaultdict(list)
    for sprite in sprites:
        for cell in cells_of(sprite.rect):
            cells[cell].append(sprite)
    near = {pair for members in cells.values() for pair in itertools.combinations(members, 2)}
    return [(a, b) for a, b in near if tuple(sorted((a.kind, b.kind))) in COLLIDES and a.rect.colliderect(b.rect)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bug", action="store_true")
    parser.add_argument("--to", help="tcp:PORT or a file")
    parser.add_argument("--frames", type=int, help="run this many, as fast as it can")
    options = parser.parse_args()

    random.seed(7)
    ship = Sprite("ship", "ship", (20, 20), 0)
    sprites = [ship] + [Sprite(f"rock-{n}", "rock", (18, 18), 2) for n in range(60)]
    sprites += [Sprite(f"hulk-{n}", "hulk", (220, 40), 1) for n in range(2)]
    pygame.display.init()
    screen, clock = pygame.display.set_mode(SCREEN.size), pygame.time.Clock()

    capture = Capture(options.to, game="Rocks", interactions=COLLIDES, nodeSize=CELL)

    for _ in range(options.frames) if options.frames else itertools.count():
        if pygame.event.get(pygame.QUIT):
            break
        keys = pygame.key.get_pressed()
        across, down = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        ship.velocity = [3 * across, 3 * down]
        for sprite in sprites:
            sprite.move()
        hits = find_hits(sprites, cells_around_centre if options.bug else cells_under)

        for sprite in sprites:
            capture.box(sprite.name, sprite.kind, *sprite.rect.topleft, *sprite.rect.size)
        for a, b in hits:
            capture.pair(a.name, b.name)
        capture.end_frame()

        screen.fill("black")
        touched = set(itertools.chain(*hits))
        for sprite in reversed(sprites):
            pygame.draw.rect(screen, "orange" if sprite in touched else COLOURS[sprite.kind], sprite.rect)
        pygame.display.flip()
        clock.tick(0 if options.frames else 60)


if __name__ == "__main__":
    main()
