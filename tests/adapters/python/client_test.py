"""Tests the plain Python client. The real reader judges what it writes."""

from __future__ import annotations

import dataclasses
import decimal
import enum
import gc
import math
import os
import random
import select
import unittest
import unittest.mock
import uuid
import weakref
from typing import Any

import numpy
import pygame

from broadscope_capture import Capture
from traces import TraceTest, target_of, unused_port


class Layer(enum.Flag):
    PLAYER, COIN = 1, 2


class Thing:
    pass


class Unprintable:
    def __str__(self) -> str:
        raise RuntimeError("no text")


@dataclasses.dataclass(frozen=True)
class Cell:
    column: int


LOOP: list[Any] = []
LOOP.append(LOOP)
ODD_VALUES: list[Any] = [
    None, True, 0, -1, 61, 0.5, 1e-9, 1e30, -2**60, 2**64 - 1, 2**127, 10**5000, math.nan, math.inf, 1j, "", "x", "7",
    "sensor", "\ud800", "a\n\0\"", b"\xff", [], {}, (), [3], [1, 2], [1, 2, 3, 4], [math.nan, 1], [[1, 2]], ["", ""],
    [["a", "b"]], [None, None], {1: 2}, {"a": None}, {"a": 2**70}, {(1, 2): 3}, {1, 2}, LOOP, Thing(), Thing,
    Layer.COIN, Unprintable(), numpy.bool_(True), numpy.float32(2), numpy.uint64(2**63), numpy.zeros(2),
    numpy.zeros((2, 2)), pygame.Vector2(1, 2), pygame.Rect(1, 2, 3, 4), pygame.Color("red"),
    decimal.Decimal(2), uuid.UUID(int=5),
]
PIECES: Any = [{"circle": 2, "centre": [1, 1]}, {"rect": [2, 2], "radius": 1}, {"capsule": [[0, 0], [1, 1]]},
               {"polygon": [[0, 0], [2, 0], [0, 2]]}, {"chain": [[0, 0], [2, 0], [0, 2]], "loop": True}]
HEADER: Any = {
    "game": "g", "yUp": True, "pairsAre": "overlaps", "sharedEdges": True, "bothDirections": True, "pixelsPerUnit": 2,
    "masks": "both", "nodeSize": 8, "interactions": [["a", "b"]], "world": {"bounds": [0, 0, 99, 99], "edges": "open"},
    "types": [{"name": "a", "swept": True, "colour": "#56b4e9"}], "version": 2, "engine": "e", "margin": 0.1, "lag": 1,
    "never": [["static", "sensor"]], "events": ["begin", "end"], "expect": [["a", "b"]], "layers": ["one"],
}
OBJECT: Any = {
    "jumped": True, "rounded": True, "from": [0, 0], "category": 1, "mask": 1, "radians": 1, "velocity": [1, 1],
    "name": "n", "body": "static", "partOf": "p", "group": -1, "never": [["static", "static"]], "drawn": [0, 0, 1, 1],
    "values": {"health": 3}, "off": "o", "blind": "b", "deaf": "d", "sensor": True, "asleep": True, "oneWay": True,
    "partial": True, "box": [-9, -9, 20, 20],
}
FRAME: Any = {
    "notes": ["n"], "timings": {"t": 1}, "dirty": [[0, 0]], "interactions": [["a", "b"]], "dt": 0.1, "keep": True,
    "pcls": [{"node": [0, 0], "members": [1], "rebuilt": True}], "gone": [3], "candidates": [[1, 2]],
    "pools": [{"pool": "p", "capacity": 4}, {"pool": "p", "fire": 1, "id": 1}, {"pool": "p", "free": 1, "why": "hit"}],
    "ignored": [[1, 2, "r"]], "pairs": [[1, 2]], "events": [{"begin": [1, 2]}, {"end": [1, 2]}],
    "contacts": [{"pair": [1, 2], "normal": [0, 1], "points": [[0, 0]], "depth": 1, "impulse": 1, "held": True,
                  "sensor": True, "at": [[0, 0], [0, 0, 1]]}],
    "queries": [{"ray": [0, 0, 1, 1], "hit": 1, "name": "q", "mask": 1, "skip": [2]},
                {"shape": {"circle": 1}, "at": [0, 0], "angle": 3, "hits": [1]}, {"box": [0, 0, 1, 1]}],
    "draw": [{"line": [0, 0, 1, 1], "colour": "red"}, {"text": "t", "at": [0, 0]}, {"circle": 2}],
    "objects": [{"id": 4, "type": "a", "box": [0, 0, 1, 1]}],
}


def spoilt(value: Any, dice: random.Random) -> Any:
    """Returns a copy of a value in which about one part in twenty is replaced by an odd one."""
    if dice.random() < 0.05:
        return dice.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: spoilt(item, dice) for key, item in value.items()}
    return [spoilt(item, dice) for item in value] if isinstance(value, list) else value


class ValuesTest(TraceTest):
    def play_every_call(self, change: Any, frames: int) -> Capture:
        def keys(record: Any) -> Any:
            return {key: change(item) for key, item in record.items()}

        capture = Capture(self.path, **keys(HEADER))
        for _ in range(frames):
            capture.box(*map(change, (1, "a", 0, 0, 4, 4)))
            capture.shape(change(2), change("b"), change(PIECES), change(1), change(1), **keys(OBJECT))
            capture.update(change(2), **keys({"angle": 3, "box": None, "off": None}))
            for name in ("pair", "ignore", "candidate", "contact", "begin_event", "end_event"):
                getattr(capture, name)(change(1), change(2))
            capture.note(change("n"))
            capture.remove(change(5))
            capture.end_frame(**keys(FRAME))
        return capture

    def test_every_key_arrives(self) -> None:
        self.play_every_call(lambda value: value, 2).close()
        self.findings()
        self.assertEqual(self.warnings, [])
        header, _, frame = self.records()
        self.assertEqual(header, {"format": "broadscope-trace", **HEADER})
        for key in FRAME.keys() - {"draw"}:
            self.assertEqual(frame[key][-len(FRAME[key]):] if isinstance(FRAME[key], list) else frame[key], FRAME[key])
        self.assertEqual(frame["draw"][2], {"shape": {"circle": 2}})
        expected = {**OBJECT, "id": 2, "type": "b", "shape": PIECES, "at": [1, 1], "angle": 3, "box": None, "off": None}
        del expected["radians"]
        self.assertEqual(frame["objects"][1], expected)

    def test_no_value_costs_a_frame(self) -> None:
        dice = random.Random(1)
        captures = [self.play_every_call(lambda value: spoilt(value, dice), 5) for _ in range(100)]
        captures[-1].close()
        self.findings()
        self.assertEqual(len(self.frames()), 500)

    def test_the_values_of_libraries_are_understood(self) -> None:
        capture = Capture(self.path, yUp=numpy.bool_(True))
        capture.box(2**127, "a", numpy.float32(1), 2, 3, 4, jumped=1, mask=Layer.PLAYER | Layer.COIN, category=-2**60,
                    velocity=pygame.Vector2(1, 2), drawn=pygame.Rect(1, 2, 3, 4))
        capture.end_frame(notes=[3], dirty=numpy.array([[1, 2]]))
        capture.close()
        self.assertEqual((self.findings(), self.warnings), ([], []))
        frame = self.frames()[0]
        self.assertEqual((frame["notes"], frame["dirty"]), (["3"], [[1, 2]]))
        self.assertEqual(frame["objects"], [{
            "id": hex(2**127), "type": "a", "box": [1, 2, 3, 4], "jumped": True, "mask": 3, "category": 2**64 - 2**60,
            "velocity": [1, 2], "drawn": [1, 2, 3, 4]}])

    def test_a_bad_value_costs_only_itself_and_warns_once(self) -> None:
        capture = Capture(self.path)
        for _ in range(2):
            capture.box(1, "a", 0, 0, 1, 1, mask="all", category=2)
            capture.end_frame(dirty=[(0, 0), (0.5, 0)])
        capture.close()
        self.assertEqual(len(self.warnings), 2)
        self.assertIn("mask of an object is left out", self.warnings[0])
        first, second = self.frames()
        self.assertEqual((first["notes"], second["dirty"]), (self.warnings, [[0, 0]]))
        self.assertEqual(second["objects"], [{"id": 1, "type": "a", "box": [0, 0, 1, 1], "category": 2}])

    def test_a_bad_shape_is_a_finding_about_that_object_alone(self) -> None:
        capture = Capture(self.path)
        capture.shape(1, "a", {"circle": -1})
        capture.shape(2, "a", {"circle": 1})
        capture.pair(1, 2)
        capture.end_frame()
        capture.close()
        self.assertEqual(self.findings(), ["bad-box"])

    def test_the_limits_on_types_and_pools_hold(self) -> None:
        capture = Capture(self.path, nodeSize=0.01, pixelsPerUnit=100)
        for index in range(300):
            capture.box(index, f"type-{index}", 2 * index, 0, 1, 1)
        capture.end_frame(pools=[{"pool": index, "capacity": 1000} for index in range(300)])
        capture.end_frame(pools=[{"pool": index, "refuse": True} for index in range(300)])
        capture.close()
        self.assertEqual((self.findings(), len(self.frames()[0]["objects"])), (["pool-exhausted"], 300))


class VersionTest(TraceTest):
    def test_the_released_calls_write_version_1(self) -> None:
        capture = Capture(self.path, interactions={("a", "a")})
        capture.box(1, "a", 0, 0, 1, 1, jumped=True, mask=None)
        capture.end_frame(frame=7)
        capture.close()
        self.assertEqual([record.get("version", record.get("frame")) for record in self.records()], [1, 7])

    def test_a_late_shape_starts_version_2(self) -> None:
        capture = Capture(self.path)
        capture.end_frame()
        capture.shape(1, "a", {"circle": 1})
        capture.end_frame()
        capture.close()
        self.assertEqual([record.get("version") for record in self.records()], [1, None, 2, None])
        self.assertEqual((self.findings(), len(self.warnings)), ([], 1))

    def test_the_variables_give_the_target_and_what_is_expected(self) -> None:
        os.environ.update(BROADSCOPE_TARGET=str(self.path), BROADSCOPE_EXPECT="player:coin, bullet:wall,oops")
        capture = Capture(expect=[("a", "b")])
        capture.box(1, "player", 0, 0, 4, 4, mask=0)
        capture.box(2, "coin", 1, 1, 2, 2, mask=0)
        capture.end_frame()
        capture.close()
        self.assertEqual(self.records()[0]["expect"], [["a", "b"], ["player", "coin"], ["bullet", "wall"]])
        self.assertEqual((self.findings(), len(self.warnings)), (["filtered"], 1))

    def test_only_a_bad_target_in_the_code_raises(self) -> None:
        os.environ["BROADSCOPE_TARGET"] = str(self.path / "no folder")
        self.assertFalse(Capture().recording)
        self.assertIn("nothing is recorded", self.warnings[0])
        self.assertRaises(OSError, Capture, self.path / "no folder")


class IdsTest(TraceTest):
    def test_values_are_known_by_value_and_objects_by_identity(self) -> None:
        capture, owner, rect, twin = Capture(self.path), Thing(), pygame.Rect(0, 0, 1, 1), pygame.Rect(0, 0, 1, 1)
        for frame in range(5):
            rect.x = frame
            values = [tuple([1, 2]), tuple([2, 1]), float("0.5"), (owner, "head"), uuid.UUID(int=1), Cell(1)]
            for thing in (*values, rect, twin):
                capture.box(thing, "a", 0, 0, 1, 1)
            capture.end_frame()
            gc.collect()
        capture.close()
        ids = {tuple(item["id"] for item in frame["objects"]) for frame in self.frames()}
        self.assertEqual(ids, {tuple(f"a-{number}" for number in range(1, 9))})

    def test_an_id_outlasts_an_absence_and_dies_with_its_object(self) -> None:
        capture, pooled = Capture(self.path), Thing()
        for frame in range(1300):
            if frame % 1299 == 0:
                capture.box(pooled, "a", 0, 0, 1, 1)
            capture.box(Thing() if frame % 2 else [], "b", 5, 5, 1, 1)
            capture.end_frame()
        watcher = weakref.ref(pooled)
        del pooled
        self.assertIsNone(watcher())
        capture.close()
        ids = [item["id"] for frame in self.frames() for item in frame["objects"]]
        self.assertEqual((ids.count("a-1"), len(set(ids))), (2, 1301))


class SocketTest(TraceTest):
    def test_a_viewer_that_comes_late_gets_a_whole_frame_first(self) -> None:
        with unused_port() as viewer:
            capture = Capture(target_of(viewer), version=2)
            for frame in range(60):
                if frame == 20:
                    self.assertFalse(capture.recording)
                    viewer.listen()
                if capture.whole:
                    capture.box("wall", "wall", 0, 0, 1, 1)
                capture.update("wall", values={"frame": frame})
                capture.end_frame(keep=True)
            capture.close()
            with viewer.accept()[0] as game, game.makefile("rb") as stream:
                self.path.write_bytes(stream.read())
        self.assertEqual((self.findings(), self.warnings), ([], []))
        self.assertEqual([frame.get("keep") for frame in self.frames()[:2]], [None, True])

    def test_a_frame_after_a_dropped_one_is_whole(self) -> None:
        with unused_port() as viewer:
            viewer.listen()
            capture = Capture(target_of(viewer), version=2)
            sent = 0
            while capture.recording:
                sent += 1
                capture.end_frame(keep=True, notes=["x" * 100_000])
            capture.end_frame(keep=True)
            with viewer.accept()[0] as game, game.makefile("rb") as stream:
                received = b""
                while not capture.recording:
                    received += game.recv(1 << 20) if select.select([game], [], [], 0.01)[0] else b""
                    capture.end_frame(keep=True)
                self.assertTrue(capture.whole)
                capture.end_frame(keep=True)
                while received.count(b"\n") < sent + 2:
                    received += game.recv(1 << 20) if select.select([game], [], [], 0.01)[0] else b""
                    capture.end_frame(keep=True)
                capture.close()
                self.path.write_bytes(received + stream.read())
        before, after = self.frames()[sent - 1:sent + 1]
        self.assertGreater(after["frame"], before["frame"] + 1)
        self.assertEqual((before["keep"], after.get("keep")), (True, None))

    def test_a_call_that_is_never_answered_is_made_again(self) -> None:
        with unused_port() as viewer, unittest.mock.patch("select.select", return_value=([], [], [])):
            viewer.listen()
            capture = Capture(target_of(viewer))
            for _ in range(130):
                capture.end_frame()
            self.assertFalse(capture.recording)
            capture.close()
            for _ in range(3):
                viewer.accept()[0].close()


unittest.main()
