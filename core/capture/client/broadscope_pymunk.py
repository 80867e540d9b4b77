"""Sends a pymunk space to Broadscope. For pymunk 6.6 and later, with broadscope_capture.py beside it.

    capture = attach_pymunk(space)

Each `space.step` is then a frame. The adapter only reads, so the game plays as it did.
"""

from __future__ import annotations

import enum
import functools
import itertools
import math
from typing import Any, Callable, Iterable, Mapping, Tuple, Union

import pymunk
import pymunk.batch
from pymunk._chipmunk_cffi import ffi as _ffi, lib as _lib

from broadscope_capture import Capture, Target

_KINDS = {pymunk.Body.DYNAMIC: "dynamic", pymunk.Body.KINEMATIC: "kinematic", pymunk.Body.STATIC: "static"}
_FIELDS = (pymunk.batch.BodyFields.BODY_ID | pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.ANGLE
           | pymunk.batch.BodyFields.VELOCITY)
# A body that is set to an angle further than this from its own did not turn through the angles between.
_SUDDEN_TURN = 0.2

# A body's x, y and angle, and its velocity in x and y.
_Motion = Tuple[float, float, float, float, float]
_TypeNames = Union[Mapping[int, object], Iterable[enum.IntEnum]]


class _Body:
    """What the viewer knows of a body."""

    def __init__(self, body: pymunk.Body, name: str) -> None:
        self.body, self.name = body, name
        self.handle = body._body
        self.kind = ""
        self.shapes: dict[pymunk.Shape, _Shape] = {}
        self.motion: _Motion | None = None
        self.asleep = self.in_doubt = self.off_centre = False
        self.half_thickness = math.inf


class _Shape:
    """What the viewer knows of a shape."""

    def __init__(self, shape: pymunk.Shape, number: int, body: _Body) -> None:
        self.shape, self.number, self.body = shape, number, body
        self.handle = shape._shape
        self.filter, self.sensor = shape.filter, shape.sensor
        self.bounds: tuple[float, float, float, float] | None = None
        self.ends: tuple[pymunk.Vec2d, ...] = ()


# Two shapes, and the other members of their contact as JSON.
_Contact = Tuple[_Shape, _Shape, str]


def _outline(shape: pymunk.Shape) -> dict[str, object] | None:
    if isinstance(shape, pymunk.Circle):
        return {"circle": shape.radius, "centre": shape.offset}
    if isinstance(shape, pymunk.Segment):
        return {"capsule": (shape.a, shape.b), "radius": shape.radius}
    if isinstance(shape, pymunk.Poly):
        corners = shape.get_vertices()
        if len(corners) >= 3:
            return {"polygon": corners, "radius": shape.radius}
        return {"capsule": (corners[0], corners[-1]), "radius": shape.radius} if corners else None
    return None


def _cached_bounds(shape: _Shape) -> tuple[float, float, float, float]:
    box = _lib.cpShapeGetBB(shape.handle)
    return (box.l, box.b, box.r - box.l, box.t - box.b)


def _text_on(shape: pymunk.Shape, *attributes: str) -> str | None:
    found = (getattr(owner, attribute, None) for owner in (shape, shape.body) for attribute in attributes)
    return next((text for text in found if isinstance(text, str) and text), None)


class PymunkCapture(Capture):
    """A capture that reads a space by itself. A frame stays open until the next step, to take the game's queries."""

    _is_adapter = True

    def __init__(self, space: pymunk.Space, target: Target, types: _TypeNames,
                 type_of: Callable[[pymunk.Shape], object] | None, header: Mapping[str, Any]) -> None:
        self._space, self._type_of, self._own_header = space, type_of, header
        self._type_names = types if isinstance(types, Mapping) else {kind.value: kind.name.lower() for kind in types}
        self._buffer = pymunk.batch.Buffer()
        self._serials = itertools.count(1)
        self._numbers: dict[pymunk.Shape, int] = {}
        self._dt = 0.0
        self._handled: list[pymunk.Body] = []  # The bodies that handlers have changed during this step.
        self._awaits_sample = self._has_sample = self._has_begun = False
        self._forget_space()
        rules: dict[str, Any] = {"engine": f"pymunk {pymunk.version}", "masks": "both", "never": [("static", "static")]}
        super().__init__(target, **{**rules, **self._header_from_space(), **header})

    def close(self) -> None:
        if _attached.get(id(self._space)) is self:
            del _attached[id(self._space)]
        self._send_sample()
        super().close()
        self._forget_space()

    def _header_from_space(self) -> dict[str, Any]:
        found = {"margin": self._space.collision_slop / 10, "yUp": self._space.gravity.y < 0}
        return {key: value for key, value in found.items() if key not in self._own_header}

    def _forget_space(self) -> None:
        self._shapes: dict[pymunk.Shape, _Shape] = {}
        self._by_handle: dict[object, _Shape] = {}
        self._bodies: dict[int, _Body] = {}
        self._segments_at: dict[tuple[_Body, pymunk.Vec2d], set[_Shape]] = {}
        self._contacts: dict[tuple[int, int], _Contact] = {}
        self._forget_changes()

    def _forget_changes(self) -> None:
        self._changed: dict[pymunk.Shape, None] = {}
        self._moved: set[_Body] = set()
        self._jumped: set[_Body] = set()
        self._reindexed = False
        self._hidden_from: dict[tuple[pymunk.ShapeFilter, bool], list[int]] = {}

    def _guarded(self, action: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
        """Runs a part of the adapter. A failure costs the frame, and never reaches the game."""
        try:
            action(self, *arguments, **keywords)
        except Exception as error:
            self._warn(action.__name__, f"a frame is dropped, because the space could not be read: {error!r}")
            self.recording = False

    # The hooks call the methods from here to `_note_reindex`.

    def _before_step(self, dt: float) -> None:
        self._send_sample()
        self._dt, self._awaits_sample, self._handled = dt, True, []

    def _after_step(self) -> None:
        if self._awaits_sample:
            self._awaits_sample, self._has_sample = False, True
            if self.recording:
                self._guarded(PymunkCapture._sample)

    def _note_change(self, thing: object) -> None:
        """Marks a shape, or each of a body's, to be described again."""
        for shape in thing.shapes if isinstance(thing, pymunk.Body) else [thing]:
            if isinstance(shape, pymunk.Shape) and (shape in self._shapes or shape.space == self._space):
                self._changed[shape] = None
                if self._space._locked and shape.body is not None:
                    self._handled.append(shape.body)

    def _note_entry_or_exit(self, _: None, shape: pymunk.Shape) -> None:
        self._note_change(shape)

    def _note_move(self, body: pymunk.Body) -> None:
        by_handler = self._space._locked and body._position_func is None
        if by_handler:
            self._handled.append(body)
        known = self._bodies.get(body.id)
        if not known or not known.motion:
            return
        x, y, angle, _, _ = known.motion
        self._moved.add(known)
        if (by_handler or body.position.get_distance((x, y)) > known.half_thickness
                or abs(math.remainder(body.angle - angle, math.tau)) > _SUDDEN_TURN):
            self._jumped.add(known)

    def _note_reindex(self, *_: object, **__: object) -> None:
        self._reindexed = True

    def _send_sample(self) -> None:
        if self._has_sample:
            self._has_sample = False
            self.end_frame(keep=True, dt=self._dt)

    def _sample(self) -> None:
        if not self._has_begun:
            # The game may have set its gravity and slop since it attached.
            self._has_begun = True
            header = {**self._header, **self._format.header(self._header_from_space())}
            if header != self._header:
                self._header = header
                self._send_header()
        if self.whole:
            self._forget_space()
            self._changed = dict.fromkeys(self._space.shapes)
            self._numbers = {shape: number for shape, number in self._numbers.items() if shape in self._changed}
        described = {shape for shape in map(self._describe, self._changed) if shape}
        handled = {self._bodies[body.id] for body in self._handled if body.id in self._bodies}
        self._read_bodies(described, handled)
        self._read_contacts()
        self._add_encoded("ignored", self._joined_bodies())
        self._forget_changes()
        # Until the next step, queries find a body where it was before a handler moved it.
        self._moved = handled

    def _type_name(self, shape: pymunk.Shape, kind: str) -> object:
        try:
            chosen = self._type_of(shape) if self._type_of else None
        except Exception as error:
            self._warn("type_of", f"type_of raised {error!r}")
            chosen = None
        number = shape.collision_type
        return (chosen or self._type_names.get(number) or _text_on(shape, "kind", "label")
                or (_text_on(shape, "name") or "").rstrip("0123456789-_ ") or (f"type-{number}" if number else kind))

    def _drop(self, known: _Shape) -> None:
        del self._shapes[known.shape], self._by_handle[known.handle], known.body.shapes[known.shape]
        for end in known.ends:
            segments = self._segments_at.get((known.body, end), set())
            segments.discard(known)
            if not segments:
                self._segments_at.pop((known.body, end), None)

    def _describe(self, shape: pymunk.Shape) -> _Shape | None:
        """Sends all of a shape but its motion, or else that it has left."""
        was = self._shapes.get(shape)
        if was:
            self._drop(was)
        body = shape.body
        outline = _outline(shape)
        if body is None or shape.space != self._space or not outline:
            if was:
                self.remove(was.number)
            elif not outline:
                self._warn("shape", f"a {type(shape).__name__} is left out: it is not a circle, segment or polygon")
            self._numbers.pop(shape, None)
            return None

        number = self._numbers.get(shape) or self._numbers.setdefault(shape, next(self._serials))
        owner = self._bodies.get(body.id) or self._bodies.setdefault(body.id, _Body(body, f"body-{number}"))
        known = _Shape(shape, number, owner)
        self._shapes[shape] = self._by_handle[known.handle] = owner.shapes[shape] = known
        if isinstance(shape, pymunk.Segment):
            known.ends = (shape.a, shape.b)
            for end in known.ends:
                self._segments_at.setdefault((owner, end), set()).add(known)
        bounds = _cached_bounds(known)
        owner.kind, owner.off_centre = _KINDS[body.body_type], body.center_of_gravity != (0, 0)
        owner.half_thickness = min(owner.half_thickness, bounds[2] / 2, bounds[3] / 2)
        # Only a static shape's bounds can be stale. Chipmunk works out the others on each step.
        known.bounds = bounds if owner.kind == "static" else None
        self.shape(number, self._type_name(shape, owner.kind), outline, box=known.bounds, body=owner.kind,
                   name=_text_on(shape, "name"), partOf=owner.name, sensor=known.sensor or None,
                   category=known.filter.categories, mask=known.filter.mask,
                   group=-(known.filter.group % 2**53) or None)
        if was and was.body is not owner:
            self._jumped.add(owner)
        return known

    def _read_bodies(self, described: set[_Shape], handled: set[_Body]) -> None:
        self._buffer.clear()
        pymunk.batch.get_space_bodies(self._space, _FIELDS, self._buffer)
        values = iter(memoryview(self._buffer.float_buf()).cast("d"))
        motions = dict(zip(memoryview(self._buffer.int_buf()).cast("P"), zip(values, values, values, values, values)))
        marked = self._jumped | handled | {shape.body for shape in described}
        may_sleep = self._space.sleep_time_threshold != math.inf
        lines = []
        for key, body in list(self._bodies.items()):
            if not body.shapes:
                del self._bodies[key]
                continue
            motion = motions.get(key) or (body.body.position.x, body.body.position.y, body.body.angle, 0.0, 0.0)
            asleep = (may_sleep or body.asleep) and bool(_lib.cpBodyIsSleeping(body.handle))
            if body.off_centre:
                velocity = body.body.velocity_at_local_point((0, 0))
                motion = (motion[0], motion[1], motion[2], velocity.x, velocity.y)
            is_usual = body.kind != "static" and body not in marked and asleep == body.asleep and not body.in_doubt
            if is_usual and motion == body.motion:
                continue
            jumped = self._has_leapt(body, motion)
            if is_usual and not jumped:
                text = ',"at":[%.8g,%.8g],"radians":%.9g,"velocity":[%.5g,%.5g]}' % motion
                lines += ['{"id":%d%s' % (shape.number, text) for shape in body.shapes.values()]
            elif body.kind != "static" or body in marked or body.in_doubt or motion != body.motion or self._reindexed:
                self._update(body, motion, asleep, jumped or body in self._jumped, body in handled)
            body.motion, body.asleep = motion, asleep
        self._add_encoded("objects", lines)

    def _has_leapt(self, body: _Body, motion: _Motion) -> bool:
        """Finds the teleports that no setter saw, such as those by pymunk.batch, from the body's velocity."""
        if not body.motion:
            return False
        x, y, _, speed_x, speed_y = body.motion
        step_x, step_y, dt = motion[0] - x, motion[1] - y, self._dt
        if abs(step_x) + abs(step_y) <= body.half_thickness:
            return False
        velocities = ((speed_x, speed_y), motion[3:])
        error = min(math.hypot(step_x - vx * dt, step_y - vy * dt) for vx, vy in velocities)
        return error > dt * max(math.hypot(*velocity) for velocity in velocities) + body.half_thickness

    def _update(self, body: _Body, motion: _Motion, asleep: bool, jumped: bool, in_doubt: bool) -> None:
        # When a handler changes a body, there is no knowing which of its pairs were tested before the change.
        keys = {"at": motion[:2], "radians": motion[2], "velocity": motion[3:], "asleep": asleep or None,
                "oneWay": in_doubt or None, "jumped": jumped or None}
        is_news = motion != body.motion or jumped or in_doubt != body.in_doubt or body.kind != "static"
        for shape in body.shapes.values():
            bounds = _cached_bounds(shape) if shape.bounds else None
            if is_news or bounds != shape.bounds or shape.shape in self._changed:
                shape.bounds = bounds
                self.update(shape.number, box=bounds, **keys)
        body.in_doubt = in_doubt

    def _read_contacts(self) -> None:
        stamp, shapes = _lib.cpSpaceGetTimestamp(self._space._space), self._by_handle
        contacts: dict[tuple[int, int], _Contact] = {}
        # Pairs with a sensor are on no body's list, so the space's own cache is read.
        for arbiter in self._space._get_arbiters():
            first, second = shapes.get(arbiter.a), shapes.get(arbiter.b)
            if arbiter.stamp != stamp or not first or not second:
                continue
            if arbiter.swapped:
                first, second = second, first
            found = _lib.cpArbiterGetContactPointSet(arbiter)
            if found.count:
                normal, one = found.normal, found.points[0]
                other = found.points[1] if found.count > 1 else one
                a, b = one.pointA, other.pointA
                points = "[%.6g,%.6g]" % (a.x, a.y) + ("" if other is one else ",[%.6g,%.6g]" % (b.x, b.y))
                details = ',"normal":[%.3f,%.3f],"points":[%s],"depth":%.3g' % (
                    normal.x, normal.y, points, -min(one.distance, other.distance))
            else:
                details = ',"sensor":true' if self._lets_through(arbiter, first, second) else ""
            low, high = first.number, second.number
            contacts[(low, high) if low < high else (high, low)] = (first, second, details)
        self._add_smoothed_joins(contacts)
        # Chipmunk does not test the pairs of a sleeping body, but it keeps them.
        for key in self._contacts.keys() - contacts.keys():
            first, second, details = self._contacts[key]
            if all((shape.body.asleep or shape.bounds) and shape.shape in self._shapes for shape in (first, second)):
                contacts[key] = (first, second, details if "held" in details else details + ',"held":true')
        self._contacts = contacts
        self._add_encoded("pairs", ["[%d,%d]" % key for key in contacts])
        self._add_encoded("contacts", ['{"pair":[%d,%d]%s}' % (first.number, second.number, details)
                                       for first, second, details in contacts.values() if details])

    @staticmethod
    def _lets_through(arbiter: Any, first: _Shape, second: _Shape) -> bool:
        """Tells whether a pair without points has a sensor or was refused, rather than having no body to push."""
        return (first.sensor or second.sensor or "dynamic" in (first.body.kind, second.body.kind)
                or arbiter.state == _lib.CP_ARBITER_STATE_IGNORE or not getattr(arbiter, "processCollision", True))

    def _add_smoothed_joins(self, contacts: dict[tuple[int, int], _Contact]) -> None:
        """Adds the pairs that `Segment.set_neighbors` leaves to the next segment. Its setting cannot be read."""
        if not self._segments_at:
            return
        waiting = [(first, second) for first, second, _ in contacts.values() if second.ends]
        waiting += [(second, first) for first, second, _ in contacts.values() if first.ends]
        nearest = _ffi.new("cpPointQueryInfo *")
        while waiting:
            visitor, segment = waiting.pop()
            for end in segment.ends:
                for neighbour in self._segments_at[segment.body, end]:
                    key = (min(visitor.number, neighbour.number), max(visitor.number, neighbour.number))
                    if key in contacts or (neighbour.filter, neighbour.sensor) != (segment.filter, segment.sensor):
                        continue
                    join = _lib.cpBodyLocalToWorld(segment.body.handle, end)
                    if (_lib.cpShapePointQuery(visitor.handle, join, nearest)
                            < _lib.cpSegmentShapeGetRadius(neighbour.handle)):
                        contacts[key] = (visitor, neighbour, ',"held":true')
                        waiting.append((visitor, neighbour))

    def _joined_bodies(self) -> Iterable[str]:
        for joint in self._space.constraints:
            if not joint.collide_bodies:
                first, second = self._bodies.get(joint.a.id), self._bodies.get(joint.b.id)
                if first and second:
                    yield f'["{first.name}","{second.name}","their {_joint_name(joint)} has collide_bodies off"]'

    def _add_query(self, name: str, figure: Mapping[str, object], shape_filter: pymunk.ShapeFilter,
                   hits: Iterable[pymunk.Shape] | None, excused: Iterable[pymunk.Shape] = (),
                   nearest: bool = False) -> None:
        if not self._has_sample:
            return
        answer: dict[str, object] = {}
        if hits is not None:
            numbers = [self._shapes[shape].number if shape in self._shapes else None for shape in hits]
            if not nearest:
                answer = {"hits": [number for number in numbers if number]}
            elif None not in numbers:
                answer = {"hit": numbers[0] if numbers else None}
        key = (shape_filter, nearest)
        if key not in self._hidden_from:
            # A trace gives a query only a mask. In pymunk 6, the search for the nearest hit also passes over sensors.
            self._hidden_from[key] = [
                known.number for known in self._shapes.values()
                if not known.filter.mask & shape_filter.categories or 0 != shape_filter.group == known.filter.group
                or (nearest and known.sensor)]
        since_step = itertools.chain(self._changed, excused, *(body.shapes for body in self._moved))
        skip = self._hidden_from[key] + [self._shapes[shape].number for shape in since_step if shape in self._shapes]
        self.query(name=name, mask=shape_filter.mask, skip=skip if answer else None, **figure, **answer)

    # Each of these has the answer, and then the arguments of the space's method of the same name.

    def _segment_query(self, found: list[Any], start: Any, end: Any, radius: float, shape_filter: Any,
                       nearest: bool = False) -> None:
        name = "segment_query_first" if nearest else "segment_query"
        if radius > 0:
            # Chipmunk looks only along the middle of a thick ray, so its answer is not judged.
            self._add_query(name, {"shape": {"capsule": (start, end), "radius": radius}}, shape_filter, None)
        else:
            self._add_query(name, {"ray": (*start, *end)}, shape_filter, [hit.shape for hit in found], nearest=nearest)

    def _segment_query_first(self, found: Any, start: Any, end: Any, radius: float, shape_filter: Any) -> None:
        self._segment_query([found] if found else [], start, end, radius, shape_filter, nearest=True)

    def _point_query(self, found: list[Any], point: Any, max_distance: float, shape_filter: Any) -> None:
        if 0 <= max_distance < 1e6:
            figure = {"shape": {"circle": max_distance}, "at": point}
            self._add_query("point_query", figure, shape_filter, [hit.shape for hit in found])

    def _bb_query(self, found: list[pymunk.Shape], bb: pymunk.BB, shape_filter: Any) -> None:
        # It compares bounding boxes, so a hit need not touch.
        box = (bb.left, bb.bottom, bb.right - bb.left, bb.top - bb.bottom)
        self._add_query("bb_query", {"box": box}, shape_filter, found, excused=found)

    def _shape_query(self, found: list[Any], shape: pymunk.Shape) -> None:
        if shape.body is not None and _outline(shape):
            figure = {"shape": _outline(shape), "at": shape.body.position, "radians": shape.body.angle}
            segments = (known.shape for joined in self._segments_at.values() if len(joined) > 1 for known in joined)
            self._add_query("shape_query", figure, shape.filter, [hit.shape for hit in found], [shape, *segments])


def _joint_name(joint: pymunk.Constraint) -> str:
    return next(kind.__name__ for kind in type(joint).__mro__ if kind.__module__.startswith("pymunk."))


_attached: dict[int, PymunkCapture] = {}


def _tell_all(action: Callable[..., None], thing: object) -> None:
    for capture in _attached.values():
        if capture.recording:
            capture._guarded(action, thing)


def _after(owner: type, name: str, listener: Callable[..., None]) -> None:
    """Has a method or a property's setter call `listener(self, result, arguments, keywords)` when it is done."""
    member = getattr(owner, name)
    original = member.fset if isinstance(member, property) else member
    assert original

    @functools.wraps(original)
    def hooked(self: object, *arguments: Any, **keywords: Any) -> Any:
        result = original(self, *arguments, **keywords)
        if _attached:
            listener(self, result, arguments, keywords)
        return result

    setattr(owner, name, member.setter(hooked) if isinstance(member, property) else hooked)


def _hook_space(name: str, listener: Callable[..., None]) -> None:
    def tell(space: pymunk.Space, result: object, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        capture = _attached.get(id(space))
        if capture and capture.recording:
            capture._guarded(listener, result, *arguments, **keywords)

    _after(pymunk.Space, name, tell)


@functools.lru_cache(maxsize=None)
def _install_hooks() -> None:
    """Hooks pymunk's classes, once. A hook on the space itself would be copied by `space.copy()` and by pickling."""
    step, add = pymunk.Space.step, pymunk.Space.add

    @functools.wraps(step)
    def hooked_step(self: pymunk.Space, dt: float) -> None:
        capture = _attached.get(id(self))
        if capture:
            capture._before_step(dt)
        step(self, dt)
        if capture:
            capture._after_step()

    @functools.wraps(add)
    def hooked_add(self: pymunk.Space, *objs: Any) -> None:
        # A step calls this as soon as Chipmunk is done, while what the handlers removed is still there to be read.
        capture = _attached.get(id(self))
        if capture and not self._locked:
            capture._after_step()
        add(self, *objs)

    setattr(pymunk.Space, "step", hooked_step)
    setattr(pymunk.Space, "add", hooked_add)
    for name in ("_add_shape", "_remove_shape"):
        _hook_space(name, PymunkCapture._note_entry_or_exit)
    for name in ("reindex_shape", "reindex_shapes_for_body", "reindex_static"):
        _hook_space(name, PymunkCapture._note_reindex)
    for name in ("segment_query", "segment_query_first", "point_query", "bb_query", "shape_query"):
        _hook_space(name, getattr(PymunkCapture, "_" + name))

    changes: list[tuple[type, str]] = [(pymunk.Shape, name) for name in ("filter", "sensor", "collision_type")]
    changes += [(pymunk.Body, name) for name in ("body_type", "center_of_gravity")]
    changes += [(kind, name) for kind in (pymunk.Circle, pymunk.Segment, pymunk.Poly)
                for name in vars(kind) if name.startswith("unsafe_set_")]
    for owner, name in changes:
        _after(owner, name, lambda thing, *_: _tell_all(PymunkCapture._note_change, thing))
    for name in ("position", "angle"):
        _after(pymunk.Body, name, lambda body, *_: _tell_all(PymunkCapture._note_move, body))


def attach_pymunk(space: pymunk.Space, target: Target = None, *, types: _TypeNames = (),
                  type_of: Callable[[pymunk.Shape], object] | None = None, **header: Any) -> PymunkCapture:
    """Records each step of a space, until the capture is closed or the program ends.

    `target` and the other keywords are those of `Capture`, such as expect=[("player", "coin")]. `types` names the
    collision types, as a dict or an IntEnum. `type_of(shape)` names a shape's type, or returns None to leave it.
    """
    _install_hooks()
    earlier = _attached.get(id(space))
    capture = PymunkCapture(space, target, types, type_of, header)
    if earlier:
        earlier.close()
    _attached[id(space)] = capture
    return capture
