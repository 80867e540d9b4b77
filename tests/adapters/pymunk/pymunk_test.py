"""Tests what the pymunk adapter writes, and that it leaves the game alone."""

from __future__ import annotations

import array
import pickle
import unittest
from typing import Any

import pymunk
import pymunk.batch

from broadscope_pymunk import attach_pymunk
from scenes import ALL, Game, Kind, pickups, pile
from traces import TraceTest, target_of, unused_port


class PymunkTest(TraceTest):
    def setUp(self) -> None:
        super().setUp()
        self.game = Game()
        self.space = self.game.space

    def attach(self, **options: Any) -> None:
        self.capture = attach_pymunk(self.space, options.pop("target", self.path), types=Kind, **options)
        self.addCleanup(self.capture.close)

    def play(self, steps: int, each_step: Any = lambda _: None) -> None:
        for step in range(steps):
            each_step(step)
            self.space.step(1 / 60)

    def test_shapes_and_contacts_are_the_engines(self) -> None:
        self.attach()
        self.game.ground()
        self.game.add(Kind.CRATE, 10, 3, 9.5, name="Bob", filter=pymunk.ShapeFilter(7, 2, 5))
        self.play(1)
        self.capture.close()
        frame = self.frames()[0]
        ground, ball = frame["objects"]
        self.assertEqual((ground["type"], ground["body"], ground["box"]), ("ground", "static", [-800, -40, 1600, 40]))
        self.assertEqual([ball[key] for key in ("name", "shape", "at", "group", "category", "mask")],
                         ["Bob", {"circle": 10, "centre": [0, 0]}, [3, 9.5], -7, 2, 5])
        contact, = frame["contacts"]
        self.assertEqual((contact["normal"][1], contact["depth"]), (1 if contact["pair"] == [1, 2] else -1, 0.5))
        self.assertTrue(self.records()[0]["yUp"])

    def test_a_coin_that_its_handler_removes_is_seen_as_a_pair(self) -> None:
        self.attach()
        self.play(240, pickups(self.game))
        self.capture.close()
        coins = {item["id"] for item in self.frames()[0]["objects"] if item["type"] == "coin"}
        self.assertLessEqual(coins, {name for frame in self.frames() for pair in frame["pairs"] for name in pair})
        self.assertEqual({name for frame in self.frames() for name in frame.get("gone", ())}, coins)
        self.assertEqual(len(coins), 8)

    def test_sleepers_keep_their_pairs_and_cost_no_updates(self) -> None:
        self.attach()
        self.play(140, pile(self.game))
        self.capture.close()
        last = self.frames()[-1]
        self.assertEqual(last["objects"], [])
        self.assertGreaterEqual(sum(contact["held"] for contact in last["contacts"]), 15)

    def test_changes_and_teleports_are_followed(self) -> None:
        self.space.gravity = (0, 0)
        self.attach()
        ball = self.game.add(Kind.BULLET, 4, 0, 0)
        self.game.fixed(Kind.WALL, (10, 100), 100, 0)
        self.play(2)
        ball.body.position = (200, 0)
        ball.sensor = True
        ball.unsafe_set_radius(5)
        self.play(2)
        places = pymunk.batch.Buffer()
        places.set_float_buf(array.array("d", [0, 0, 100, 0]))
        pymunk.batch.set_space_bodies(self.space, pymunk.batch.BodyFields.POSITION, places)
        self.play(2)
        self.capture.close()
        changed, moved = (self.frames()[index]["objects"][0] for index in (2, 4))
        self.assertEqual((changed["sensor"], changed["shape"]["circle"], changed["jumped"]), (True, 5, True))
        self.assertEqual((moved["at"], moved["jumped"], self.findings()), ([0, 0], True, []))

    def test_a_ray_is_judged_but_not_on_what_moved_before_it(self) -> None:
        self.attach()
        ball, wall = self.game.add(Kind.CRATE, 9, 50, 0), self.game.fixed(Kind.WALL, (10, 100), 100, 200)
        self.play(1)
        ball.body.position = (50, 90)
        self.space.reindex_shapes_for_body(ball.body)
        self.space.segment_query_first((0, 0), (200, 0), 0, ALL)
        wall.body.position = (150, 0)
        self.play(1)
        self.space.segment_query_first(start=(0, 0), end=(200, 0), radius=0, shape_filter=ALL)
        self.capture.close()
        self.assertEqual([frame["queries"][0]["skip"] for frame in self.frames()], [[1], []])
        self.assertEqual(self.findings(), ["missed-hit"])

    def test_a_query_is_not_judged_on_what_a_handler_moved(self) -> None:
        self.attach()
        self.game.ground()
        ball = self.game.add(Kind.CRATE, 9, 0, 5)

        def send_away(_: object) -> bool:
            ball.body.position = (0, 300)
            return False

        self.game.handle(Kind.CRATE, Kind.GROUND, "begin", send_away)
        self.play(3, lambda _: self.space.point_query((0, 5), 1, ALL))
        self.capture.close()
        self.assertEqual((self.frames()[0]["queries"][0]["hits"], self.findings()), ([2], []))

    def test_a_copy_of_the_space_is_not_recorded(self) -> None:
        self.attach()
        ball = self.game.add(Kind.CRATE, 9, 0, 0)
        for copy in (self.space.copy(), pickle.loads(pickle.dumps(self.space))):
            copy.step(1)
        self.capture.close()
        self.assertEqual((self.frames(), ball.body.velocity), ([], (0, 0)))

    def test_the_next_level_takes_over_the_trace(self) -> None:
        for _ in range(2):
            self.game = Game()
            self.space = self.game.space
            self.attach()
            self.game.ground()
            self.play(3)
        self.capture.close()
        self.assertEqual(([frame["frame"] for frame in self.frames()], self.findings()), ([0, 1, 2] * 2, []))

    def test_nothing_is_raised_into_the_game(self) -> None:
        self.attach(target=self.path / "no folder")
        self.play(1)
        self.attach(type_of=lambda shape: 1 / 0)
        ball = self.game.add(Kind.CRATE, 9, 0, 0)
        self.play(2)
        ball.body.velocity = (float("nan"), 0)
        self.play(2)
        self.capture.close()
        self.assertEqual((len(self.warnings), self.findings()), (2, ["bad-box"]))

    def test_a_viewer_that_comes_late_sees_a_healthy_game(self) -> None:
        with unused_port() as viewer:
            self.attach(target=target_of(viewer))
            each_step = pickups(self.game)
            self.play(50, each_step)
            viewer.listen()
            self.play(60, each_step)
            self.capture.close()
            with viewer.accept()[0] as game, game.makefile("rb") as stream:
                self.path.write_bytes(stream.read())
        self.assertEqual((self.frames()[0]["frame"], self.findings(), self.warnings), (60, [], []))


unittest.main()
