"""Tests what the pygame adapter writes, and that it leaves the game alone."""

from __future__ import annotations

import unittest
from typing import Any

import pygame
from pygame import sprite as sprites

from broadscope_pygame import attach_pygame
from games import Game
from traces import TraceTest


class PygameTest(TraceTest):
    def setUp(self) -> None:
        super().setUp()
        self.game = Game()
        self.player, self.coin = self.game.add("player", (0, 0, 20, 20)), self.game.add("coin", (10, 10, 6, 8))
        self.coins = self.game.groups["coin"]

    def attach(self, **options: Any) -> None:
        self.capture = attach_pygame(self.path, expect=[("player", "coin")], **options)
        self.addCleanup(self.capture.close)

    def test_a_sprite_is_shown_where_it_was_tested_and_until_it_is_killed(self) -> None:
        self.attach()
        for _ in range(2):
            sprites.spritecollide(self.player, self.coins, dokill=True)
            self.player.rect.x += 5
            self.capture.end_frame()
        self.capture.close()
        first, second = self.frames()
        self.assertEqual({item["type"]: (item["at"], item["shape"]) for item in first["objects"]},
                         {"player": ([10, 10], {"rect": [20, 20]}), "coin": ([13, 14], {"rect": [6, 8]})})
        self.assertEqual((first["pairs"], second["gone"]), ([["player-1", "coin-2"]], ["coin-2"]))

    def test_a_circle_has_the_radius_that_pygame_uses(self) -> None:
        self.attach()
        setattr(self.player, "radius", 4)
        self.assertEqual(sprites.spritecollide(self.player, self.coins, False, sprites.collide_circle_ratio(0.5)), [])
        self.capture.close()
        self.assertEqual([item["shape"] for item in self.frames()[0]["objects"]], [{"circle": 2.5}, {"circle": 2}])

    def test_the_games_own_test_can_be_told(self) -> None:
        self.attach()
        self.game.everything.update()
        self.capture.pair(self.player, self.coin)
        self.capture.close()
        self.assertEqual((len(self.frames()[0]["pairs"]), self.findings()), (1, []))

    def test_a_generator_is_left_for_pygame_to_read(self) -> None:
        self.attach()
        coins: Any = (coin for coin in self.coins)
        self.assertEqual(sprites.spritecollide(self.player, coins, False), [self.coin])
        self.capture.close()
        self.assertEqual((len(self.frames()[0]["pairs"]), self.findings()), (1, []))

    def test_only_the_games_own_exceptions_reach_it(self) -> None:
        self.attach(type_of=lambda sprite: 1 / 0)
        self.assertRaises(ZeroDivisionError, sprites.spritecollide, self.player, self.coins, False, lambda a, b: 1 / 0)
        self.capture.end_frame()
        setattr(self.coin, "rect", "nonsense")
        self.assertEqual(sprites.spritecollide(self.player, self.coins, False, lambda a, b: False), [])
        self.capture.end_frame()
        self.assertEqual(len(self.warnings), 2)

    def test_closing_restores_pygame(self) -> None:
        before = (sprites.groupcollide, sprites.Group.draw, pygame.display.flip)
        self.attach()
        self.attach()
        self.capture.close()
        self.assertEqual((sprites.groupcollide, sprites.Group.draw, pygame.display.flip), before)


unittest.main()
