"""Sends pygame's sprites, and what its collide functions find, to Broadscope. It needs broadscope_capture.py beside it.

    capture = attach_pygame()

Each `pygame.display.flip` or `update` then ends a frame. The adapter only listens, so the game plays as it did.
"""

from __future__ import annotations

import collections
import functools
import itertools
import math
import statistics
from typing import Any, Callable, Iterable, Iterator, NamedTuple, Tuple

import pygame

from broadscope_capture import Capture, Target

_Box = Tuple[float, float, float, float]
_NOT_TESTED = "no collide function was called on these two"


class _Test(NamedTuple):
    """How a collide function sees a sprite: as a "rect" or a "circle" scaled by a ratio, or in an "unknown" way."""

    figure: str
    ratio: float = 1


_BY_RECT, _UNKNOWN = _Test("rect"), _Test("unknown")


class _Sprite:
    """What is known of a sprite, and what has happened to it on this frame."""

    def __init__(self, sprite: Any, type_name: str) -> None:
        self.sprite, self.type = sprite, type_name
        self.test: _Test | None = None
        self.rect: tuple[float, ...] = (0, 0, 0, 0)
        self.box: _Box | None = None
        self.step = (0.0, 0.0)
        self.types_met: set[str] = set()
        self.sent: dict[str, Any] = {}
        self.begin_frame()

    def begin_frame(self) -> None:
        self.tests: set[_Test] = set()
        self.crowds: list[_Crowd] = []
        self.is_drawn = self.is_in_doubt = False
        self.swept: _Box = (0, 0, 0, 0)


class _Crowd:
    """The members that a group had when a collide function was given it."""

    def __init__(self, group: object, members: set[_Sprite]) -> None:
        self.group, self.members = group, members
        self.types = {member.type for member in members}
        self.met: set[tuple[str, _Test]] = set()


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def _overlap_now(a: _Sprite, b: _Sprite) -> bool:
    """Compares two circles exactly, and any other two by their boxes."""
    assert a.box and b.box
    if a.test and b.test and a.test.figure == b.test.figure == "circle":
        gap = [a.box[axis] + a.box[2] / 2 - b.box[axis] - b.box[2] / 2 for axis in (0, 1)]
        return math.hypot(*gap) < (a.box[2] + b.box[2]) / 2
    return _overlap(a.box, b.box)


def _box_tested(known: _Sprite) -> _Box:
    x, y, width, height = known.rect
    test = known.test or _BY_RECT
    if test.figure == "circle":
        radius = test.ratio * abs(getattr(known.sprite, "radius", math.hypot(width, height) / 2))
        x, y = type(known.sprite.rect)(known.rect).center
        return (x - radius, y - radius, 2 * radius, 2 * radius)
    if test.ratio != 1:
        growth = (int(width * test.ratio) - width, int(height * test.ratio) - height)
        x, y, width, height = type(known.sprite.rect)(known.rect).inflate(*growth)
    return (min(x, x + width), min(y, y + height), abs(width), abs(height))


def _is_a_jump(step: tuple[float, float], last_step: tuple[float, float], box: _Box) -> bool:
    """A sprite has no velocity, so a long step is taken for a teleport unless it is much like the step before."""
    if abs(step[0]) <= box[2] / 2 and abs(step[1]) <= box[3] / 2:
        return False
    return math.hypot(step[0] - last_step[0], step[1] - last_step[1]) > math.hypot(*last_step) / 2


def _near_pairs(sprites: list[_Sprite]) -> Iterator[tuple[_Sprite, _Sprite]]:
    """Yields the pairs whose swept boxes overlap, by way of a grid. A sprite that would fill many cells stays out."""
    side = 4 * max(1, statistics.median(max(known.swept[2:]) for known in sprites))
    cells = collections.defaultdict(list)
    small, large = [], []
    for known in sprites:
        x, y, width, height = known.swept
        if not (width + side) * (height + side) <= 64 * side * side:
            large.append(known)
            continue
        small.append(known)
        for column in range(int(x // side), int((x + width) // side) + 1):
            for row in range(int(y // side), int((y + height) // side) + 1):
                cells[column, row].append(known)
    pairs = {pair for members in cells.values() for pair in itertools.combinations(members, 2)}
    for a, b in itertools.chain(pairs, itertools.combinations(large, 2), itertools.product(large, small)):
        if _overlap(a.swept, b.swept):
            yield a, b


def _test_of(collided: object) -> _Test:
    if collided is None:
        return _BY_RECT
    if type(collided) is pygame.sprite.collide_rect_ratio:
        return _Test("rect", collided.ratio)
    if type(collided) is pygame.sprite.collide_circle_ratio:
        return _Test("circle", collided.ratio)
    if getattr(collided, "__module__", None) != "pygame.sprite":
        return _UNKNOWN
    tests = {"collide_rect": _BY_RECT, "collide_circle": _Test("circle")}
    return tests.get(getattr(collided, "__name__", ""), _UNKNOWN)


class PygameCapture(Capture):
    """A capture that listens to pygame. Each sprite is shown where it was when it was tested."""

    _is_adapter = True

    def __init__(self, target: Target, type_of: Callable[[Any], object] | None, header: dict[str, Any]) -> None:
        self._type_of = type_of
        self._last: dict[int, _Sprite] = {}
        self._is_listening = True
        self._hooks: list[tuple[object, str, object, object]] = []
        self._forget_frame()
        super().__init__(target, **{"engine": f"pygame {pygame.version.ver}", **header})
        wanted = self._header.get("expect", []) + self._header.get("interactions", [])
        self._types_tested = {(str(a), str(b)) for a, b in wanted}
        self._types_sent = -1
        self._install_hooks()

    def pair(self, thing: object, other: object) -> None:
        """Adds a pair of sprites that the game found in its own way, such as with `Rect.colliderect`."""
        self._listen(self._hear_two, thing, other, _UNKNOWN, True)

    def end_frame(self, **extras: Any) -> None:
        """Ends a frame. Call it only if the game never calls `pygame.display.flip` or `update`."""
        self._listen(self._describe_frame)
        if self._types_sent != len(self._types_tested):
            self._types_sent = len(self._types_tested)
            extras["interactions"] = sorted(self._types_tested)
        self._last = self._seen if self.recording else {}
        self._forget_frame()
        super().end_frame(keep=True, **extras)

    def close(self) -> None:
        if self._seen:
            self.end_frame()
        for owner, name, original, hook in reversed(self._hooks):
            if vars(owner).get(name) is hook:
                setattr(owner, name, original)
        self._hooks, self._last = [], {}
        super().close()

    def _forget_frame(self) -> None:
        self._seen: dict[int, _Sprite] = {}
        self._crowds: dict[int, _Crowd] = {}
        self._hits: dict[frozenset[_Sprite], tuple[_Sprite, _Sprite]] = {}

    def _listen(self, action: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """Runs a part of the adapter. A failure costs the frame, and never reaches the game."""
        try:
            return action(*arguments, **keywords) if self.recording else None
        except Exception as error:
            self._warn(action.__name__, f"a frame is dropped, because the sprites could not be read: {error!r}")
            self.recording = False
            return None

    def _type_name(self, sprite: Any) -> str:
        try:
            kind = getattr(sprite, "kind", None)
            chosen = self._type_of(sprite) if self._type_of else None
            return self._format.type_name(chosen or (isinstance(kind, str) and kind) or type(sprite).__name__.lower())
        except Exception as error:
            self._warn("type_of", f"a sprite's type is left out: {error!r}")
            return "object"

    def _see(self, sprite: Any) -> _Sprite:
        known = self._seen.get(id(sprite))
        if not known:
            known = self._seen[id(sprite)] = self._last.get(id(sprite)) or _Sprite(sprite, self._type_name(sprite))
            known.begin_frame()
        return known

    def _see_tested(self, sprite: Any) -> _Sprite:
        known = self._see(sprite)
        known.rect = tuple(sprite.rect)
        return known

    def _crowd_of(self, group: Any) -> _Crowd:
        """Reads a group once in a frame, unless its size changes. Anything that reading would use up stays unread."""
        if not isinstance(group, (pygame.sprite.AbstractGroup, list, tuple, set)):
            return _Crowd(group, set())
        crowd = self._crowds.get(id(group))
        if not crowd or len(crowd.members) != len(getattr(group, "spritedict", group)):
            members = {self._see_tested(sprite) for sprite in group if getattr(sprite, "rect", None) is not None}
            crowd = self._crowds[id(group)] = _Crowd(group, members)
        return crowd

    def _hear_test(self, sprites: Iterable[Any], group: Any, test: _Test) -> None:
        crowd = self._crowd_of(group)
        for sprite in sprites:
            if getattr(sprite, "rect", None) is None:
                continue
            known = self._see_tested(sprite)
            known.crowds.append(crowd)
            known.types_met |= crowd.types
            if test != _UNKNOWN:
                known.tests.add(test)
            if (known.type, test) not in crowd.met:
                crowd.met.add((known.type, test))
                self._types_tested.update((known.type, other) for other in crowd.types)
                for member in crowd.members:
                    member.tests.add(test)
                    member.types_met.add(known.type)

    def _hear_hits(self, sprite: Any, others: Iterable[Any]) -> None:
        for other in others:
            if other is not sprite and all(getattr(each, "rect", None) is not None for each in (sprite, other)):
                a, b = self._see(sprite), self._see(other)
                self._hits[frozenset((a, b))] = (a, b)
                self._types_tested.add((a.type, b.type))

    def _hear_two(self, sprite: Any, other: Any, test: _Test, hit: bool) -> None:
        self._hear_test([sprite], [other], test)
        self._hear_hits(sprite, [other] if hit else [])

    def _hear_group(self, group: Iterable[Any], is_drawn: bool) -> None:
        for sprite in group:
            if getattr(sprite, "rect", None) is not None:
                self._see(sprite).is_drawn |= is_drawn

    def _describe_frame(self) -> None:
        keys = {known: self._place_sprite(known) for known in self._seen.values()}
        for a, b in self._hits.values():
            super().pair(a.sprite, b.sprite)
            if not _overlap_now(a, b) or a.test != b.test:
                self.contact(a.sprite, b.sprite, held=True)  # One of them has moved since, or was tested otherwise.
        self._explain_near_pairs()
        for key, known in self._last.items():
            if key not in self._seen:
                self.remove(known.sprite)
        for known, now in keys.items():
            now["oneWay"] = known.is_in_doubt or None
            if self.whole or now != known.sent or now["jumped"]:
                before = {} if self.whole else known.sent
                self.update(known.sprite, **{key: value for key, value in now.items()
                                             if value != before.get(key) or (key == "jumped" and value)})
                known.sent = now

    def _place_sprite(self, known: _Sprite) -> dict[str, Any]:
        """Works out a sprite's shape and path, and returns its keys."""
        sprite, was = known.sprite, known.box
        if not known.tests and not known.crowds:
            known.rect = tuple(sprite.rect)
        if known.tests and known.test not in known.tests:
            known.test = min(known.tests)
        # Its shape is right for one kind of test only.
        known.is_in_doubt = len(known.tests) > 1 or known.test == _UNKNOWN
        x, y, width, height = known.box = known.swept = _box_tested(known)
        step = (x - was[0], y - was[1]) if was else (0, 0)
        jumped = _is_a_jump(step, known.step, known.box)
        known.step = step
        if not jumped:
            known.swept = (min(x, x - step[0]), min(y, y - step[1]), width + abs(step[0]), height + abs(step[1]))
        is_round = known.test is not None and known.test.figure == "circle"
        name = getattr(sprite, "name", None)
        return {
            "type": known.type, "name": name if isinstance(name, str) else None, "jumped": jumped or None,
            "shape": {"circle": width / 2} if is_round else {"rect": (width, height)},
            "at": (x + width / 2, y + height / 2),
            "off": None if is_round or width * height else "its rect has no area",
            "drawn": self._box_drawn(known) if known.is_drawn and known.test == _BY_RECT else None,
        }

    @staticmethod
    def _box_drawn(known: _Sprite) -> _Box | None:
        """Returns where a group draws the sprite, if that is not its rect. A clear image marks a hidden trigger."""
        image = known.sprite.image
        if image.get_size() == known.rect[2:] or image.get_alpha() == 0 or not image.get_bounding_rect():
            return None
        return (known.rect[0], known.rect[1], image.get_width(), image.get_height())

    def _explain_near_pairs(self) -> None:
        """Says why each near pair was not reported, unless a fast sprite has stepped over the other."""
        tested = self._types_tested
        types = {name for pair in tested for name in pair}
        sprites = [known for known in self._seen.values() if known.type in types]
        for a, b in _near_pairs(sprites) if sprites else ():
            if ((a.type, b.type) not in tested and (b.type, a.type) not in tested) or frozenset((a, b)) in self._hits:
                continue
            if any(b in crowd.members for crowd in a.crowds) or any(a in crowd.members for crowd in b.crowds):
                # pygame's answers are exact, so an overlap came after the test, or the test stopped at another hit.
                is_meant = _overlap_now(a, b)
            else:
                self.ignore(a.sprite, b.sprite, _NOT_TESTED)
                # A game that has tested the two before has stopped on purpose, as for a player who cannot be hurt.
                is_meant = a.type in b.types_met and b.type in a.types_met
            if is_meant:
                min(a, b, key=lambda known: len(known.types_met)).is_in_doubt = True

    def _hook(self, owner: object, name: str, replacement: Callable[..., Any]) -> None:
        """Puts `replacement(call, arguments, keywords)` in a function's place, but not for pygame's own inner calls."""
        if name not in vars(owner):
            return
        original = vars(owner)[name]

        @functools.wraps(original)
        def hook(*arguments: Any, **keywords: Any) -> Any:
            if not self._is_listening or not (self.recording or owner is pygame.display):
                return original(*arguments, **keywords)
            return replacement(functools.partial(original, *arguments, **keywords), arguments, keywords)

        setattr(owner, name, hook)
        self._hooks.append((owner, name, original, hook))

    def _hook_collide(self, name: str, before: Callable[..., Any], after: Callable[[Any, Any], None]) -> None:
        """Hooks a collide function. `before` takes its arguments, and `after` takes that result and the answer."""

        def replacement(call: Callable[[], Any], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            subject = self._listen(before, *arguments, **keywords)
            self._is_listening = False
            try:
                answer = call()
            finally:
                self._is_listening = True
            self._listen(after, subject, answer)
            return answer

        self._hook(pygame.sprite, name, replacement)

    def _install_hooks(self) -> None:
        def one_and_group(sprite: Any, group: Any, dokill: bool = False, collided: object = None, *_: object,
                          **__: object) -> Any:
            self._hear_test([sprite], group, _test_of(collided))
            return sprite

        def one_and_any(sprite: Any, group: Any, collided: object = None, *_: object, **__: object) -> Any:
            return one_and_group(sprite, group, False, collided)

        def two_groups(groupa: Any, groupb: Any, dokilla: bool, dokillb: bool, collided: object = None) -> None:
            self._hear_test([known.sprite for known in self._crowd_of(groupa).members], groupb, _test_of(collided))

        def hear_all_hits(_: None, answer: dict[Any, list[Any]]) -> None:
            for sprite, others in answer.items():
                self._hear_hits(sprite, others)

        def hear_two(subject: tuple[Any, Any, _Test], answer: object) -> None:
            self._hear_two(*subject, hit=bool(answer))

        def two_with(test: _Test) -> Callable[..., Any]:
            return lambda left, right: (left, right, test)

        def group_method(is_drawn: bool) -> Callable[..., Any]:
            def replacement(call: Callable[[], Any], arguments: tuple[Any, ...], _: object) -> Any:
                result = call()
                self._listen(self._hear_group, arguments[0], is_drawn)
                return result

            return replacement

        def show(call: Callable[[], Any], *_: object) -> Any:
            if self._seen or not self.recording:
                self.end_frame()
            return call()

        self._hook_collide("spritecollide", one_and_group, self._hear_hits)
        self._hook_collide("spritecollideany", one_and_any, lambda sprite, hit: self._hear_hits(sprite, [hit]))
        self._hook_collide("groupcollide", two_groups, hear_all_hits)
        for name in ("collide_rect", "collide_circle", "collide_mask"):
            self._hook_collide(name, two_with(_test_of(getattr(pygame.sprite, name))), hear_two)
        self._hook(pygame.sprite.AbstractGroup, "update", group_method(is_drawn=False))
        for kind in (pygame.sprite.AbstractGroup, pygame.sprite.RenderUpdates, pygame.sprite.LayeredUpdates):
            self._hook(kind, "draw", group_method(is_drawn=True))
        self._hook(pygame.sprite.LayeredDirty, "draw", group_method(is_drawn=False))  # It may draw part of an image.
        for name in ("flip", "update"):
            self._hook(pygame.display, name, show)


def attach_pygame(target: Target = None, *, type_of: Callable[[Any], object] | None = None,
                  **header: Any) -> PygameCapture:
    """Records each frame of the game, until the capture is closed or the program ends.

    `target` and the other keywords are those of `Capture`, such as expect=[("player", "coin")]. `type_of(sprite)` names
    a sprite's type, or returns None to leave it.
    """
    return PygameCapture(target, type_of, header)
