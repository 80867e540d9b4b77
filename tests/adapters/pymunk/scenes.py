"""Plays a scene on pymunk, and prints where its bodies end up: `scenes.py SCENE [plain]`."""

from __future__ import annotations

import enum
import math
import random
import sys
from typing import Any, Callable

import pymunk

from broadscope_pymunk import attach_pymunk

ALL = pymunk.ShapeFilter()
EachStep = Callable[[int], None]


class Kind(enum.IntEnum):
    GROUND, PLAYER, COIN, CRATE, BULLET, WALL, LEDGE, PORTAL = range(1, 9)


class Game:
    def __init__(self) -> None:
        self.space: Any = pymunk.Space()  # Its handlers are set differently in each major version.
        self.space.gravity = (0, -600)
        self.random = random.Random(5)
        self.score = 0

    def add(self, kind: Kind, size: float | tuple[float, float], x: float, y: float,
            body_type: int = pymunk.Body.DYNAMIC, **attributes: Any) -> Any:
        body = pymunk.Body(body_type=body_type)
        body.position = pymunk.Vec2d(x, y)
        shape = pymunk.Poly.create_box(body, size) if isinstance(size, tuple) else pymunk.Circle(body, size)
        shape.collision_type, shape.friction, shape.density = kind, 0.6, 1
        for name, value in attributes.items():
            setattr(shape, name, value)
        self.space.add(body, shape)
        return shape

    def fixed(self, kind: Kind, size: float | tuple[float, float], x: float, y: float, **attributes: Any) -> Any:
        return self.add(kind, size, x, y, pymunk.Body.STATIC, **attributes)

    def ground(self) -> None:
        self.fixed(Kind.GROUND, (1600, 40), 0, -20)

    def walker(self, speed: float, **attributes: Any) -> tuple[Any, EachStep]:
        player = self.add(Kind.PLAYER, (20, 30), -200, 15, friction=0, **attributes)
        player.body.moment = math.inf
        return player, lambda _: setattr(player.body, "velocity", (speed, player.body.velocity.y))

    def handle(self, a: Kind, b: Kind, phase: str, keeps_contact: Callable[[Any], bool]) -> None:
        space = self.space
        if hasattr(space, "on_collision"):
            space.on_collision(a, b, **{phase: lambda it, *_: setattr(it, "process_collision", keeps_contact(it))})
        else:
            setattr(space.add_collision_handler(a, b), phase, lambda it, *_: keeps_contact(it))

    def collect_coins(self) -> None:
        def collect(arbiter: Any) -> bool:
            self.score += 1
            self.space.remove(arbiter.shapes[1], arbiter.shapes[1].body)
            return False

        self.handle(Kind.PLAYER, Kind.COIN, "begin", collect)


def pile(game: Game) -> EachStep:
    game.space.sleep_time_threshold = 0.3
    game.ground()
    crates = [game.add(Kind.CRATE, (24, 24), column * 26 + row * 13, 13 + row * 25)
              for row in range(5) for column in range(5 - row)]

    def each_step(step: int) -> None:
        if step == 150:
            assert all(crate.body.is_sleeping for crate in crates)
            game.add(Kind.CRATE, 10, 50, 190)

    return each_step


def joints(game: Game) -> None:
    game.ground()
    last = game.fixed(Kind.WALL, 8, 0, 150).body
    for index in range(7):
        link = game.add(Kind.CRATE, (30, 8), 12 + index * 24, 150).body
        joint = pymunk.PivotJoint(last, link, (index * 24, 150))
        joint.collide_bodies = False
        game.space.add(joint)
        last = link
    group = pymunk.ShapeFilter(group=3)
    cart = game.add(Kind.PLAYER, (70, 16), -300, 20, filter=group).body
    cart.center_of_gravity = (0, -6)
    for side in (-25, 25):
        wheel = game.add(Kind.PLAYER, 12, -300 + side, 12, filter=group).body
        game.space.add(pymunk.PivotJoint(cart, wheel, wheel.position), pymunk.SimpleMotor(cart, wheel, 6))


def terrain(game: Game) -> EachStep:
    points = [(x, 40 * math.cos(x / 90) + abs(x) / 3) for x in range(-400, 401, 10)]
    for index in range(1, len(points) - 2):
        segment = pymunk.Segment(game.space.static_body, points[index], points[index + 1], 6)
        segment.set_neighbors(points[index - 1], points[index + 2])
        segment.collision_type, segment.friction = Kind.GROUND, 0.7
        game.space.add(segment)
    things = [game.add(Kind.CRATE, 12 if x % 80 else (24, 20), x, 150) for x in range(-280, 281, 40)]

    def each_step(step: int) -> None:
        for start, end in (((-300, 60), (300, 20)), ((step - 100, 200), (step - 100, -100))):
            game.space.segment_query_first(start, end, 0, ALL)
            game.space.segment_query(start, end, 0, ALL)
        game.space.segment_query((-300, 60), (300, 20), 5, ALL)
        game.space.point_query((0, 50), 30, ALL)
        game.space.bb_query(pymunk.BB(100, 0, 200, 80), ALL)
        game.space.shape_query(things[0])

    return each_step


def pickups(game: Game) -> EachStep:
    game.ground()
    player, walk = game.walker(150, filter=pymunk.ShapeFilter(group=1))
    for index in range(8):
        game.fixed(Kind.COIN, 6, index * 40 - 150, 15, sensor=index % 2 == 0)
    game.collect_coins()

    def each_step(step: int) -> None:
        walk(step)
        game.space.segment_query_first(player.body.position - (30, 0), (400, 15), 0, player.filter)

    return each_step


def pool(game: Game) -> EachStep:
    game.space.gravity = (0, 0)
    game.fixed(Kind.WALL, (60, 400), 300, 0)
    game.fixed(Kind.WALL, (10, 40), 100, 150)
    spare = [game.add(Kind.BULLET, 4, 0, 0) for _ in range(8)]
    for bullet in spare:
        game.space.remove(bullet, bullet.body)
    bodies = {bullet: bullet.body for bullet in spare}

    def retire(arbiter: Any) -> bool:
        game.score += 1
        game.space.remove(arbiter.shapes[0], bodies[arbiter.shapes[0]])
        spare.append(arbiter.shapes[0])
        return True

    def each_step(step: int) -> None:
        if spare and step % 3 == 0:
            bullet = spare.pop()
            bodies[bullet].position, bodies[bullet].velocity = (0, game.random.uniform(-100, 100)), (900, 0)
            game.space.add(bodies[bullet], bullet)

    game.handle(Kind.BULLET, Kind.WALL, "begin", retire)
    return each_step


def platforms(game: Game) -> EachStep:
    """Has a one-way ledge, a lift, and a portal whose handler sends the player back through a wall."""
    game.ground()
    player, walk = game.walker(120)
    game.fixed(Kind.LEDGE, (120, 10), -100, 60)
    game.fixed(Kind.WALL, (10, 200), -240, 100)
    game.fixed(Kind.PORTAL, (20, 200), 60, 100, sensor=True)
    game.add(Kind.LEDGE, (60, 10), 200, 20, pymunk.Body.KINEMATIC).body.velocity = (0, 20)
    game.add(Kind.CRATE, (20, 20), 200, 36)

    def send_back(_: object) -> bool:
        player.body.position = (-700, 16)
        return False

    def each_step(step: int) -> None:
        walk(step)
        if step == 30:
            player.body.velocity = (120, 330)

    game.handle(Kind.PLAYER, Kind.LEDGE, "pre_solve", lambda it: bool(it.normal.y < 0 and player.body.velocity.y <= 0))
    game.handle(Kind.PLAYER, Kind.PORTAL, "begin", send_back)
    return each_step


def coin_mask(game: Game) -> EachStep:
    game.ground()
    game.fixed(Kind.COIN, 6, -100, 15, sensor=True, filter=pymunk.ShapeFilter(categories=4))
    game.collect_coins()
    return game.walker(150, filter=pymunk.ShapeFilter(mask=3))[1]


def coin_group(game: Game) -> EachStep:
    game.ground()
    game.fixed(Kind.COIN, 6, -100, 15, sensor=True, filter=pymunk.ShapeFilter(group=1))
    game.collect_coins()
    return game.walker(150, filter=pymunk.ShapeFilter(group=1))[1]


def thin_wall(game: Game) -> None:
    game.space.gravity = (0, 0)
    game.fixed(Kind.WALL, (6, 200), 275, 0)
    game.add(Kind.BULLET, 3, 0, 0).body.velocity = (3000, 0)


def no_reindex(game: Game) -> EachStep:
    game.ground()
    wall = game.fixed(Kind.WALL, (20, 60), 500, 30)
    wall.body.position = (-100, 30)
    return game.walker(60)[1]


def kinematic_player(game: Game) -> None:
    game.fixed(Kind.WALL, (20, 60), 0, 0)
    game.add(Kind.PLAYER, 8, -100, 0, pymunk.Body.KINEMATIC).body.velocity = (120, 0)


SCENES: dict[str, Callable[[Game], EachStep | None]] = {scene.__name__.replace("_", "-"): scene for scene in (
    pile, joints, terrain, pickups, pool, platforms, coin_mask, coin_group, thin_wall, no_reindex, kinematic_player)}


def main() -> None:
    game = Game()
    if sys.argv[2:] != ["plain"]:
        attach_pymunk(game.space, types=Kind, expect=[
            ("player", "coin"), ("player", "wall"), ("player", "ledge"), ("player", "portal"), ("bullet", "wall")])
    each_step = SCENES[sys.argv[1]](game)
    for step in range(240):
        if each_step:
            each_step(step)
        game.space.step(1 / 60)
    print(game.score, sorted((*body.position, body.angle) for body in game.space.bodies))


if __name__ == "__main__":
    main()
