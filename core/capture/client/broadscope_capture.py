"""Sends a game's objects and pairs to Broadscope, or to a file that it can open. For Python 3.7 and later.

    capture = Capture()                       # once
    capture.box(id, "enemy", x, y, w, h)      # on each frame, for each object
    capture.pair(id, other_id)                # for each pair that the game found
    capture.end_frame()

No call waits for the viewer: while it is slow or absent, whole frames are dropped. A value that a trace cannot hold is
left out, with a warning. The trace is version 1 until the game uses something from version 2.
"""

from __future__ import annotations

import atexit
import enum
import io
import ipaddress
import itertools
import json
import logging
import math
import numbers
import operator
import os
import re
import select
import socket
import struct
import time
import uuid
import weakref
from typing import Any, Callable, ClassVar, Dict, Hashable, Iterable, Mapping, Union

USUAL_PORT = 7447
_FRAMES_BETWEEN_TRIES = 15
_FRAMES_TO_ANSWER = 60
_FRAMES_REMEMBERED = 600
_MOST_WAITING = 1 << 20
_MOST_WARNINGS = 30

# These are the limits of the trace format.
_FURTHEST = 10_000_000
_MOST_TYPES = _MOST_POOLS = _MOST_PIECES = 256
_MOST_POINTS = 10_000
_MOST_SLOTS = 250_000
_MOST_OBJECTS = 2_000_000
_MOST_ITEMS = 10_000_000
_LARGEST_ON_SOCKET = 64 << 20
_LARGEST_IN_FILE = 256 << 20

_NO_BOX = (None, None, None, None)

Target = Union[str, "os.PathLike[str]", None]
_Record = Dict[str, Any]
# A check returns its value as a trace holds it, or raises an exception that says why it cannot.
_Check = Callable[[Any], Any]


def _require(condition: object, wanted: str) -> None:
    if not condition:
        raise ValueError(f"it must be {wanted}")


def _number(value: Any) -> float:
    """Lets NaN and infinity through, so that the viewer reports the game's bug."""
    _require(not isinstance(value, (str, bytes)), "a number")
    return math.nan if value is None else float(value)


def _within(least: float, most: float = _FURTHEST) -> Callable[[Any], float]:
    def check(value: Any) -> float:
        number = _number(value)
        _require(least <= number <= most, f"from {least:,} to {most:,}")
        return number

    return check


def _whole(least: int, most: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        value = value.value if isinstance(value, enum.Enum) else value
        _require(int(value) == value and least <= int(value) <= most, f"a whole number from {least:,} to {most:,}")
        return int(value)

    return check


def _bits(value: Any) -> int:
    bits = _whole(-(1 << 63), (1 << 64) - 1)(value)
    return bits if bits >= -(1 << 53) else bits + (1 << 64)


def _flag(value: Any) -> bool:
    _require(not isinstance(value, (str, bytes)), "True or False")
    return bool(value)


def _text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = value if isinstance(value, str) else str(value)
    return text.encode(errors="replace").decode()  # Half of a surrogate pair is not UTF-8.


def _name(value: Any) -> str:
    is_whole = isinstance(value, numbers.Integral) or (isinstance(value, float) and value.is_integer())
    name = str(int(value)) if is_whole else _text(value)
    _require(name, "a name that is not empty")
    return name


def _reason(value: Any) -> str | bool:
    return _text(value) if isinstance(value, (str, enum.Enum)) else bool(value)


def _one_of(*words: str) -> _Check:
    def check(value: Any) -> str:
        _require(_text(value) in words, "one of " + ", ".join(words))
        return _text(value)

    return check


def _row(check: _Check, least: int, most: int | None = None) -> Callable[[Any], list[Any]]:
    """Makes the check for a list whose items mean nothing without each other, such as a point's."""
    wanted = f"a list of {least}" + (f" to {most:,}" if most else "")

    def check_row(value: Any) -> list[Any]:
        _require(not isinstance(value, (str, bytes)) and least <= len(value) <= (most or least), wanted)
        return [check(item) for item in value]

    return check_row


def _as_float32(value: float) -> float:
    """Rounds to 32 bits, as the reader does before it checks a limit."""
    return float(struct.unpack("f", struct.pack("f", value))[0]) if abs(value) < 1e38 else math.inf


def _scale(value: Any) -> float:
    _require(1e-6 <= _as_float32(_number(value)) <= 1e6, "from 0.000001 to 1,000,000")
    return float(value)


def _colour(value: Any) -> str:
    _require(re.fullmatch("#[0-9a-fA-F]{6}", _text(value)), 'like "#56b4e9"')
    return _text(value)


def _any_colour(value: Any) -> str:
    if isinstance(value, str):
        return _text(value)
    return "#{:02x}{:02x}{:02x}".format(*_row(_whole(0, 255), 3, 4)(value))


def _plain_value(value: Any) -> float | bool | str:
    value = value.item() if getattr(value, "shape", None) == () else value  # NumPy's scalars
    if isinstance(value, bool):
        return value
    return float(value) if isinstance(value, numbers.Real) else _text(value)


_vector = _row(_number, 2)
_four = _row(_number, 4)
_corner = _row(_within(-_FURTHEST), 2)
_node = _row(_whole(-100_000_000, 100_000_000), 2)
_word_pair = _row(_one_of("static", "kinematic", "dynamic", "sensor"), 2)
_PIECE_KINDS: dict[str, _Check] = {
    "circle": _within(0),
    "rect": _row(_within(0), 2),
    "capsule": _row(_corner, 2),
    "polygon": _row(_corner, 3, _MOST_POINTS),
    "chain": _row(_corner, 2, _MOST_POINTS),
}
_PIECE_KEYS: dict[str, _Check] = {**_PIECE_KINDS, "centre": _corner, "radius": _within(0), "loop": _flag}


def _piece(value: Any) -> _Record:
    _require(isinstance(value, Mapping) and value.keys() <= _PIECE_KEYS.keys(), 'a shape such as {"circle": 8}')
    piece = {key: _PIECE_KEYS[key](item) for key, item in value.items() if item is not None}
    _require(len(piece.keys() & _PIECE_KINDS.keys()) == 1, "one of " + ", ".join(_PIECE_KINDS))
    return piece


def _shape(value: Any) -> _Record | list[_Record]:
    return _piece(value) if isinstance(value, Mapping) else _row(_piece, 1, _MOST_PIECES)(value)


class _Label:
    """A generated id for a game's object, such as "coin-12". It takes its type from the frame that first names it."""

    __slots__ = ("number", "type", "text", "keeper")

    def __init__(self, number: int) -> None:
        self.number = number
        self.type: str | None = None
        self.text = ""
        self.keeper: object = None

    def __str__(self) -> str:
        self.text = self.text or f"{self.type or 'object'}-{self.number}"
        return self.text


_Id = Union[str, int, _Label]


def _identity(thing: Any, depth: int = 0) -> Hashable:
    """Returns what tells a thing from others: its value if it can never change, and otherwise its address."""
    if isinstance(thing, (tuple, frozenset)) and depth < 16:
        parts = (_identity(part, depth + 1) for part in thing)
        return (type(thing), tuple(parts) if isinstance(thing, tuple) else frozenset(parts))
    if isinstance(thing, (numbers.Number, str, bytes, uuid.UUID)):
        return ("value", thing if thing == thing else "NaN")
    options = getattr(type(thing), "__dataclass_params__", None)
    if options and options.frozen and options.eq and depth < 16:
        fields = [name for name, field in thing.__dataclass_fields__.items() if field.compare]
        return (type(thing), _identity(tuple(getattr(thing, name, None) for name in fields), depth + 1))
    return id(thing)


class _Ids:
    """Gives each of the game's things an id that stays with it, and never passes to another."""

    def __init__(self) -> None:
        self._serials = itertools.count(1)
        self._watched: dict[Hashable, _Label] = {}
        self._recent: dict[Hashable, _Label] = {}
        self._older: dict[Hashable, _Label] = {}

    def of(self, thing: Any) -> _Id:
        label = self._watched.get(id(thing))
        if label:
            return label
        if isinstance(thing, str) and thing:
            return _text(thing)
        if isinstance(thing, numbers.Integral):
            number = operator.index(thing)
            return int(number) if -(1 << 63) <= number < 1 << 64 else hex(number)
        key = _identity(thing)
        label = self._recent.get(key) or self._older.get(key)
        if not label:
            label = _Label(next(self._serials))
            if isinstance(key, int) and self._watch(thing, label):
                return label
            label.keeper = thing  # While the thing is held, nothing else can have its address.
        self._recent[key] = label
        return label

    def forget_the_unused(self) -> None:
        """Lets go of the things that cannot be watched, if they have not been named since the last call."""
        self._recent, self._older = {}, self._recent

    def _watch(self, thing: object, label: _Label) -> bool:
        address, watched = id(thing), self._watched
        try:
            label.keeper = weakref.ref(thing, lambda _: watched.pop(address, None))
        except TypeError:
            return False
        watched[address] = label
        return True


class _Format:
    """Knows the keys of a trace, and turns the game's values into ones that the reader accepts."""

    def __init__(self, ids: _Ids, warn: Callable[[str, str], None]) -> None:
        self.version = 1
        self._warn = warn
        self._types = {"object"}
        self._pool_sizes: dict[str, int] = {}
        self._ids = ids
        each, record = self._each, self._record
        self._pair = pair = _row(ids.of, 2)
        interactions = each("interactions", _row(self.type_name, 2))
        never = each("never", _word_pair)
        pose = {"shape": _shape, "at": _vector, "angle": _number, "radians": _number}

        self._contact_keys: dict[str, _Check] = {
            "pair": pair, "normal": _vector, "points": each("points", _vector), "depth": _number, "impulse": _number,
            "held": _flag, "sensor": _flag, "at": _row(_row(_number, 2, 3), 2),
        }
        self._query_keys: dict[str, _Check] = {
            **pose, "ray": _four, "box": _four, "hit": ids.of, "hits": each("hits", ids.of), "name": _text,
            "mask": _bits, "skip": each("skip", ids.of),
        }
        self._mark_keys: dict[str, _Check] = {**pose, "line": _four, "box": _four, "text": _text, "colour": _any_colour}
        self._pool_keys: dict[str, _Check] = {
            "pool": _name, "id": ids.of, "why": _one_of("hit", "offscreen", "expired", "recycled"), "refuse": _flag,
            **dict.fromkeys(("capacity", "fire", "free"), _whole(0, _MOST_SLOTS)),
        }
        type_keys: dict[str, _Check] = {"name": self.type_name, "swept": _flag, "colour": _colour}
        pcl_keys: dict[str, _Check] = {"node": _node, "members": each("members", ids.of), "rebuilt": _flag}

        # Each of these has the keys of version 1, and then those that version 2 adds.
        self._header_keys: tuple[dict[str, _Check], dict[str, _Check]] = ({
            "format": _one_of("broadscope-trace"), "version": _whole(1, 2), "game": _text, "yUp": _flag,
            "pairsAre": _one_of("overlaps", "candidates", "begins"), "sharedEdges": _flag, "bothDirections": _flag,
            "pixelsPerUnit": _scale,
            "masks": _one_of("either", "both"), "nodeSize": _number, "interactions": interactions,
            "types": lambda value: each("types", record("a type", type_keys, "name"))(value)[:_MOST_TYPES],
            "world": record("the world", {"bounds": _four, "edges": _one_of("open", "bounce", "wrap")}),
        }, {
            "engine": _text, "margin": _within(0), "lag": _whole(0, 60), "never": never,
            "events": each("events", _one_of("begin", "end")), "expect": each("expect", _row(self._type_or_id, 2)),
            "layers": _row(lambda name: "" if name is None else _text(name), 0, 64),
        })
        self._object_keys: tuple[dict[str, _Check], dict[str, _Check]] = ({
            "id": ids.of, "type": self.type_name, "box": _four, "jumped": _flag, "rounded": _flag, "from": _vector,
            "category": _bits, "mask": _bits,
        }, {
            **pose, "velocity": _vector, "name": _text, "body": _one_of("static", "kinematic", "dynamic"),
            "partOf": ids.of, "group": _bits, "never": never, "drawn": _four,
            "values": self._named("values", _plain_value), **dict.fromkeys(("off", "blind", "deaf"), _reason),
            **dict.fromkeys(("sensor", "asleep", "oneWay", "partial"), _flag),
        })
        self._frame_keys: tuple[dict[str, _Check], dict[str, _Check]] = ({
            "frame": _whole(0, 10**12), "objects": each("objects", self.game_object), "pairs": each("pairs", pair),
            "ignored": each("ignored", self._ignored), "interactions": interactions, "dirty": each("dirty", _node),
            "pcls": each("pcls", record("a PCL", pcl_keys, "node", "members")),
            "pools": each("pools", self._pool_event), "timings": self._named("timings", _number),
            "notes": lambda value: each("notes", _text)([value] if isinstance(value, str) else value),
        }, {
            "keep": _flag, "gone": each("gone", ids.of), "dt": _within(0), "candidates": each("candidates", pair),
            "contacts": each("contacts", self._contact), "events": each("events", self._event),
            "queries": each("queries", self._query), "draw": each("draw", self._mark),
        })

    def header(self, given: Mapping[str, Any]) -> _Record:
        header = self._versioned("the header", self._header_keys, given)
        if header.pop("version", 1) == 2 or header.get("pairsAre") == "begins":
            self.version = 2
        scale = _as_float32(header.get("pixelsPerUnit", 1))

        def fit(least: int, *lengths: float) -> bool:
            return all(least <= _as_float32(length) * scale <= _FURTHEST for length in lengths)

        if "nodeSize" in header and not fit(1, header["nodeSize"]):
            self._leave_out("nodeSize of the header", "it must be from 1 to 10,000,000 pixels")
            del header["nodeSize"]
        x, y, width, height = header.get("world", {}).get("bounds", (0, 0, 640, 480))
        if "world" in header and not (fit(0, abs(x), abs(y)) and fit(1, width, height)):
            self._leave_out("world of the header", "its size must be from 1 to 10,000,000 pixels")
            del header["world"]
        return header

    def frame(self, given: Mapping[str, Any]) -> _Record:
        return self._versioned("a frame", self._frame_keys, given)

    def game_object(self, given: Mapping[str, Any]) -> _Record:
        record = self._versioned("an object", self._object_keys, given)
        _require("id" in record, 'an object with an "id"')
        if "angle" in record and "radians" in record:
            self._leave_out("angle of an object", "the object also has radians")
            del record["angle"]
        record.update({key: None for key, value in given.items() if value is None and self._is_object_key(key)})
        # An object whose shape is lost stays in the frame, or each of its pairs would be reported as well.
        if any(key in given and key not in record for key in ("box", "shape")) and not record.get("shape"):
            record["box"] = record.get("box") or _NO_BOX
        if isinstance(record["id"], _Label):
            record["id"].type = record["id"].type or record.get("type")
        return record

    def type_name(self, value: Any) -> str:
        if type(value) is str and value in self._types:
            return value
        name = _name(value)
        _require(name in self._types or len(self._types) < _MOST_TYPES, f"one of at most {_MOST_TYPES} types")
        self._types.add(name)
        return name

    def _is_object_key(self, key: str) -> bool:
        return key in self._object_keys[0] or (self.version == 2 and key in self._object_keys[1])

    def _leave_out(self, what: str, why: object) -> None:
        self._warn(what, f"{what} is left out: {why}")

    def _members(self, what: str, keys: Mapping[str, _Check], given: Mapping[str, Any],
                 more_keys: Mapping[str, _Check] | None = None) -> _Record:
        record = {}
        for key, value in given.items():
            check = keys.get(key) or (more_keys and more_keys.get(key))
            try:
                if not check:
                    raise ValueError("a trace has no such key")
                if value is not None:
                    record[key] = check(value)
            except Exception as error:
                self._leave_out(f"{key} of {what}", error)
        return record

    def _versioned(self, what: str, keys: tuple[dict[str, _Check], dict[str, _Check]],
                   given: Mapping[str, Any]) -> _Record:
        record = self._members(what, keys[0], given, keys[1])
        if self.version == 1 and not keys[1].keys().isdisjoint(record):
            self.version = 2
        return record

    def _record(self, what: str, keys: Mapping[str, _Check], *needed: str) -> Callable[[Any], _Record]:
        def check(value: Any) -> _Record:
            record = self._members(what, keys, value)
            _require(all(key in record for key in needed), f"{what} with {' and '.join(needed)}")
            return record

        return check

    def _each(self, what: str, check: _Check) -> Callable[[Any], list[Any]]:
        """Makes the check for a list in which a bad item costs only itself."""

        def check_each(value: Any) -> list[Any]:
            _require(not isinstance(value, (str, bytes)), "a list")
            items = []
            for item in itertools.islice(value, _MOST_ITEMS):
                try:
                    items.append(check(item))
                except Exception as error:
                    self._leave_out(f"an item of {what}", error)
            return items

        return check_each

    def _named(self, what: str, check: _Check) -> _Check:
        check_each = self._each(what, lambda member: (_text(member[0]), check(member[1])))
        return lambda value: dict(check_each(value.items()))

    def _type_or_id(self, value: Any) -> _Id:
        return _name(value) if isinstance(value, (enum.Enum, type)) else self._ids.of(value)

    def _ignored(self, value: Any) -> list[Any]:
        first, second, *reason = _row(lambda item: item, 2, 3)(value)
        return self._pair((first, second)) + [_text(text) for text in reason if text is not None]

    def _contact(self, value: Any) -> _Record:
        return self._record("a contact", self._contact_keys, "pair")(value)

    def _event(self, value: Any) -> _Record:
        event = self._members("an event", {"begin": self._pair, "end": self._pair}, value)
        _require(len(event) == 1, "a begin or an end")
        return event

    def _query(self, value: Any) -> _Record:
        query = self._members("a query", self._query_keys, value)
        _require(len(query.keys() & {"ray", "box", "shape"}) == 1, "a ray, a box or a shape")
        if "hit" in value and ("hits" in query or "ray" not in query):
            self._leave_out("hit of a query", "it is for a ray's nearest hit, in place of hits")
            query.pop("hit", None)
        elif value.get("hit", False) is None:
            query["hit"] = None
        return query

    def _mark(self, value: Any) -> _Record:
        piece = {key: item for key, item in value.items() if key in _PIECE_KEYS}
        keys = {key: item for key, item in value.items() if key not in piece}
        mark = self._members("a mark", self._mark_keys, {**keys, "shape": piece} if piece else keys)
        figures = len(mark.keys() & {"line", "box", "shape"})
        _require(figures == 1 or (figures == 0 and "text" in mark), "a line, a box, a shape or a text")
        return mark

    def _pool_event(self, value: Any) -> _Record:
        event = self._record("a pool event", self._pool_keys, "pool")(value)
        _require(len(event.keys() & {"capacity", "fire", "free", "refuse"}) == 1, "a capacity, fire, free or refuse")
        sizes, pool = self._pool_sizes, event["pool"]
        size = event.get("capacity", event.get("fire", event.get("free", -1)) + 1)
        if size > sizes.get(pool, -1):
            _require(pool in sizes or len(sizes) < _MOST_POOLS, f"in one of at most {_MOST_POOLS} pools")
            _require(sum(sizes.values()) - sizes.get(pool, 0) + size <= _MOST_SLOTS, "within 250,000 slots in all")
            sizes[pool] = size
        return event


class _Outlet:
    """A file or a socket that never makes its writer wait. With no target it takes nothing."""

    def __init__(self, target: str | None = None, append: bool = False) -> None:
        self.waiting = bytearray()
        self.address: tuple[str, int] | None = None
        self._file: io.FileIO | None = None
        self._socket: socket.socket | None = None
        self._answered = False
        self._dials = self._frames_since_dial = 0
        if target is None:
            return
        if not target.startswith("tcp:"):
            self._file = open(target, "ab" if append else "wb", buffering=0)
            return
        host, _, port = target[4:].rpartition(":")
        # Host names are not accepted, because looking one up can take seconds.
        host = str(ipaddress.IPv4Address("127.0.0.1" if host in ("", "localhost") else host))
        self.address = (host, int(port or USUAL_PORT))
        if not 0 < self.address[1] < 65536:
            raise ValueError(f"{target}: the port must be from 1 to 65535")

    def has_room(self) -> bool:
        # Windows takes seconds to refuse a call, so only the first call's frames are kept until the answer.
        is_open = self._file or (self._socket and (self._answered or self._dials == 1))
        return bool(is_open) and len(self.waiting) < _MOST_WAITING

    def redial(self) -> bool:
        """Counts a frame, and calls the viewer if it is time to. Returns True if a new stream has begun."""
        self._frames_since_dial += 1
        if self._socket and not self._answered and self._frames_since_dial > _FRAMES_TO_ANSWER:
            self.hang_up()
        if not self.address or self._socket or (self._dials and self._frames_since_dial < _FRAMES_BETWEEN_TRIES):
            return False
        self._dials += 1
        self._frames_since_dial, self._answered = 0, False
        try:
            self._socket = socket.socket()
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._socket.connect(self.address)
        except BlockingIOError:
            pass
        except OSError:
            self.hang_up()
        return self._socket is not None

    def flush(self, patience: float = 0) -> None:
        try:
            if self.waiting and self._file:
                del self.waiting[: self._file.write(self.waiting) or 0]
            elif self.waiting and self._socket and any(select.select([], [self._socket], [self._socket], patience)):
                del self.waiting[: self._socket.send(self.waiting, getattr(socket, "MSG_NOSIGNAL", 0))]
                self._answered = True
        except BlockingIOError:
            pass
        except (OSError, ValueError) as error:
            if self._file:
                logging.getLogger("broadscope").warning("Broadscope: %s is cut short: %s", self._file.name, error)
            self.hang_up()

    def close(self) -> None:
        until = time.monotonic() + 0.25
        while self.waiting and (self._file or self._socket) and time.monotonic() < until:
            self.flush(0.01)
        self.hang_up()
        self.address = None

    def hang_up(self) -> None:
        for end in (self._socket, self._file):
            if end:
                end.close()
        self._socket = self._file = None
        self.waiting.clear()


_encode = json.JSONEncoder(separators=(",", ":"), default=str, check_circular=False).encode


class Capture:
    """A connection to Broadscope, or a trace file being written.

    `target` is "tcp:PORT", "tcp:192.168.1.20:PORT", or the path of a file. None stands for the variable
    BROADSCOPE_TARGET, or else a viewer on this computer.

    The keywords go into the trace's header: interactions=[("player", "coin")], nodeSize=64, yUp=True and so on.
    An invalid `target`, or a file that cannot be created, raises an exception here. No later call raises one.

    `recording` is False while frames are being dropped. `whole` is True if this frame must list all the objects, even
    though it ends with keep=True.
    """

    _open: ClassVar[dict[str, Capture]] = {}
    _is_adapter: ClassVar[bool] = False

    def __init__(self, target: Target = None, **header: Any) -> None:
        self.recording = False
        self.whole = True
        self._warned: set[str] = set()
        self._notes: list[str] = []
        self._ids = _Ids()
        self._format = _Format(self._ids, self._warn)
        self._header = self._format.header(header)
        expected = self._expected_by_environment()
        if expected:
            self._header.setdefault("expect", []).extend(self._format.header({"expect": expected})["expect"])
        self._version_sent = 0
        self._number = 0
        self._last_sent: int | None = None
        self._lasting: _Record = {}
        self._figures: dict[str, frozenset[str]] = {}
        self._place = ""
        self._outlet = self._open_outlet(target)
        if not self._outlet.address:
            self._send_header()
        self._begin_frame()
        atexit.register(self.close)

    def box(self, thing: object, type: object, x: Any, y: Any, width: Any, height: Any, **extras: Any) -> None:
        """Adds an object's box. `thing` is a name, a number, or the game's own object.

        The keywords are an object's keys in a trace, such as jumped=True, category=1 and mask=6.
        """
        if self.recording:
            self._add_object(self._objects, thing, {"type": type, "box": (x, y, width, height), **extras})

    def shape(self, thing: object, type: object, shape: object, x: Any = 0, y: Any = 0, **extras: Any) -> None:
        """Adds an object with a true shape, such as {"circle": 8}, whose origin is at x and y.

        The keywords are an object's keys in a trace, such as radians=0.5, body="dynamic" and sensor=True.
        """
        if self.recording:
            self._add_object(self._objects, thing, {"type": type, "shape": shape, "at": (x, y), **extras})

    def update(self, thing: object, **keys: Any) -> None:
        """Changes some keys of an object of this frame, or of one that keep=True carries over. None clears a key."""
        if self.recording:
            self._add_object(self._updates, thing, keys)

    def remove(self, thing: object) -> None:
        """Stops keep=True from carrying an object over."""
        self._add("gone", thing)

    def pair(self, thing: object, other: object) -> None:
        """Adds a pair that the game found on this frame."""
        self._add("pairs", (thing, other))

    def ignore(self, thing: object, other: object, reason: object = "") -> None:
        """Adds a pair that the game skips on purpose on this frame."""
        self._add("ignored", (thing, other, reason))

    def candidate(self, thing: object, other: object) -> None:
        """Adds a pair that the game's broad phase proposed on this frame."""
        self._add("candidates", (thing, other))

    def contact(self, thing: object, other: object, **keys: Any) -> None:
        """Describes a pair that is also given to `pair`: normal=(0, 1), points=[(3, 4)], depth=0.5 and so on."""
        self._add("contacts", {"pair": (thing, other), **keys})

    def begin_event(self, thing: object, other: object) -> None:
        """Adds the event that the game raised as a pair began. The header needs events=["begin", "end"]."""
        self._add("events", {"begin": (thing, other)})

    def end_event(self, thing: object, other: object) -> None:
        """Adds the event that the game raised as a pair ended."""
        self._add("events", {"end": (thing, other)})

    def query(self, **keys: Any) -> None:
        """Adds a query and its answer: ray=(x0, y0, x1, y1), hit=wall; or box=(x, y, w, h), hits=[coin]."""
        self._add("queries", keys)

    def draw(self, **keys: Any) -> None:
        """Adds a mark: line=(x0, y0, x1, y1); text="jump", at=(x, y); or circle=8, at=(x, y). Each takes a colour."""
        self._add("draw", keys)

    def note(self, text: object) -> None:
        """Adds a note to this frame."""
        self._add("notes", text)

    def end_frame(self, **extras: Any) -> None:
        """Sends the frame, and starts the next.

        The keywords are a frame's keys in a trace, such as notes=["boss"], timings={"collide": 0.4}, dt, dirty, pcls
        and pools. Interactions apply from this frame on. With keep=True, the last frame's objects stay.
        """
        if "interactions" in extras:
            self._lasting.pop("interactions", None)
            self._lasting.update(self._format.frame({"interactions": extras.pop("interactions")}))
        self._finish_frame(self._send_frame(self._format.frame(extras)) if self.recording else None)

    def close(self) -> None:
        """Closes the capture. It waits up to a quarter of a second for the viewer to receive the last frames."""
        self._outlet.close()
        self.recording = False
        if Capture._open.get(self._place) is self:
            del Capture._open[self._place]
        atexit.unregister(self.close)

    def _warn(self, subject: str, message: str) -> None:
        """Warns once about each subject, on the console and in the trace's notes."""
        if subject not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(subject)
            self._notes.append(_text(f"Broadscope: {message}"[:300]))
            logging.getLogger("broadscope").warning("%s", self._notes[-1])

    def _expected_by_environment(self) -> list[list[str]]:
        items = [item for item in os.environ.get("BROADSCOPE_EXPECT", "").split(",") if item.strip()]
        pairs = [[name.strip() for name in item.split(":")] for item in items]
        valid = [pair for pair in pairs if len(pair) == 2 and all(pair)]
        if valid != pairs:
            self._warn("expect", "part of BROADSCOPE_EXPECT is left out: it must be like player:coin,bullet:wall")
        return valid

    def _open_outlet(self, target: Target) -> _Outlet:
        name = str(target or os.environ.get("BROADSCOPE_TARGET") or "tcp:")
        try:
            # Two writers would garble a file, so the later one takes over, and the trace shows a restart. So does an
            # adapter on a socket, since a game makes a new world for each level.
            if self._is_adapter or not name.startswith("tcp:"):
                self._place = name if name.startswith("tcp:") else os.path.realpath(name)
            earlier = Capture._open.get(self._place)
            if earlier:
                earlier.close()
            outlet = _Outlet(name, append=earlier is not None)
        except (OSError, ValueError) as error:
            if target and not self._is_adapter:
                raise
            self._warn("target", f"nothing is recorded, because {name} cannot be used: {error}")
            return _Outlet()
        if self._place:
            Capture._open[self._place] = self
        return outlet

    def _add(self, key: str, item: object) -> None:
        if self.recording:
            for name, items in self._format.frame({key: (item,)}).items():
                self._lists.setdefault(name, []).extend(items)

    def _add_object(self, records: list[_Record], thing: object, keys: _Record) -> None:
        try:
            records.append(self._format.game_object({"id": thing, **keys}))
        except ValueError as error:
            self._warn("object", f"an object is left out: {error}")

    def _add_encoded(self, key: str, items: Iterable[str]) -> None:
        """Adds items that an adapter has written as JSON itself, which is far quicker. They are not checked."""
        self._encoded.setdefault(key, []).extend(items)

    def _send_header(self) -> None:
        header = {"format": "broadscope-trace", "version": self._format.version, **self._header}
        self._outlet.waiting += _encode(header).encode() + b"\n"
        self._version_sent, self._last_sent = self._format.version, None

    def _begin_frame(self) -> None:
        if self._outlet.redial():
            self._send_header()
        self._outlet.flush()
        self._objects: list[_Record] = []
        self._updates: list[_Record] = []
        self._lists: dict[str, list[Any]] = {"pairs": []}
        self._encoded: dict[str, list[str]] = {}
        self.recording = self._outlet.has_room()
        self.whole = self._last_sent is None

    def _finish_frame(self, number_sent: int | None) -> None:
        self._last_sent = number_sent
        self._number += 1
        if self._number % _FRAMES_REMEMBERED == 0:
            self._ids.forget_the_unused()
        self._outlet.flush()
        self._begin_frame()

    def _send_frame(self, extras: _Record) -> int | None:
        """Returns the frame's number, or None if it could not be sent."""
        if self._version_sent != self._format.version:
            if self._last_sent is not None:
                self._warn("version", "the trace starts again as version 2. To avoid that, open it with version=2")
            self._send_header()
        frame: _Record = {"frame": self._number, **self._lasting, **extras}
        for key, items in {"objects": self._objects, **self._lists}.items():
            frame[key] = items + frame.get(key, [])
        if "candidates" in frame:
            self._lasting["candidates"] = []  # An empty list says more than an absent one.
        if not (frame.get("keep") and self._last_sent == frame["frame"] - 1):
            frame.pop("keep", None)
            frame.pop("gone", None)
            self._figures.clear()
        frame["objects"] = self._settled(frame["objects"], frame.get("gone", ()))
        if self._notes:
            frame["notes"] = frame.get("notes", []) + self._notes

        members = {key: _encode(value) for key, value in frame.items()}
        for key, texts in self._encoded.items():
            members[key] = "[" + ",".join([members[key][1:-1], *texts] if frame.get(key) else texts) + "]"
        line = "{" + ",".join(f'"{key}":{text}' for key, text in members.items()) + "}\n"
        if (len(line) > (_LARGEST_ON_SOCKET if self._outlet.address else _LARGEST_IN_FILE)
                or max(len(self._figures), len(frame["objects"])) > _MOST_OBJECTS
                or any(len(frame[key]) > _MOST_ITEMS for key in self._lists if key in frame)):
            self._warn("size", "a frame is dropped, because it is larger than a trace allows")
            return None
        self._outlet.waiting += line.encode()
        self._notes = []
        return int(frame["frame"])

    def _settled(self, objects: list[_Record], gone: Iterable[_Id]) -> list[_Record]:
        """Merges the updates into the objects, and leaves out any that would have neither a box nor a shape."""
        for name in gone:
            self._figures.pop(str(name), None)
        first = {str(record["id"]): record for record in reversed(objects)}
        for update in self._updates:
            record = first.setdefault(str(update["id"]), update)
            if record is update:
                objects.append(update)
                continue
            if "angle" in update or "radians" in update:
                record.pop("angle", None)
                record.pop("radians", None)
            record.update(update)
        lost = set()
        for name, record in first.items():
            had = self._figures.get(name, ())
            figures = frozenset(key for key in ("box", "shape") if record.get(key, key in had))
            if figures:
                self._figures[name] = figures
            else:
                lost.add(name)
        if not lost and len(first) == len(objects):
            return objects
        if lost:
            self._warn("figure", f"the object {min(lost)} is left out: it has neither a box nor a shape")
        return [record for record in objects
                if str(record["id"]) not in lost and (self._format.version == 2 or record.get("box"))]
