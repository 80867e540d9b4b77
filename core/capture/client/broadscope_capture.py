"""Sends a game's boxes and pairs to Broadscope, or to a file that it can open.

    capture = Capture()                       # once
    capture.box(id, "enemy", x, y, w, h)      # on each frame, for each object
    capture.pair(id, other_id)                # for each pair that the game found
    capture.end_frame()

No call waits for the viewer: while it is slow or absent, whole frames are dropped.
"""

import atexit
import ipaddress
import itertools
import json
import numbers
import select
import socket
import time

USUAL_PORT = 7447
_FRAMES_BETWEEN_TRIES = 15
_MOST_WAITING = 1 << 20


class _Label:
    """A generated id for a game's object, such as "coin-12". It keeps the object alive, so its address is unique."""

    def __init__(self, thing, number):
        self.thing, self.number, self.type = thing, number, None

    def __str__(self):
        return f"{self.type or 'object'}-{self.number}"


def _plain(value):
    """Converts a value that json cannot encode: labels, NumPy's numbers, sets, enums."""
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    return list(value) if isinstance(value, (set, frozenset)) else str(value)


def _line(record, plain=_plain):
    return json.dumps(record, separators=(",", ":"), default=plain).encode() + b"\n"


class Capture:
    """A connection to Broadscope, or a trace file being written.

    `target` is None for a viewer on this computer, "tcp:PORT", "tcp:192.168.1.20:PORT", or the path of a file.

    The keywords go into the trace's header: interactions=[("player", "coin")], nodeSize=64, yUp=True and so on.
    An invalid address, or a file that cannot be created, raises an exception here. No later call raises one.
    """

    def __init__(self, target=None, **header):
        target = str(target or "tcp:")
        self._header = _line({"format": "broadscope-trace", "version": 1, **header})
        self._address = self._socket = self._file = self._interactions = None
        self._waiting = bytearray()
        self._number = 0
        self._labels, self._last_labels, self._serials = {}, {}, itertools.count(1)
        if target.startswith("tcp:"):
            host, _, port = target[4:].rpartition(":")
            # Host names are not accepted, because looking one up can take seconds.
            host = ipaddress.IPv4Address("127.0.0.1" if host in ("", "localhost") else host)
            self._address = (str(host), int(port or USUAL_PORT))
            if not 0 < self._address[1] < 65536:
                raise ValueError(f"{target}: the port must be from 1 to 65535")
        else:
            self._file = open(target, "wb", buffering=0)
            self._waiting += self._header
        self._begin_frame()
        atexit.register(self.close)

    def box(self, thing, type, x, y, width, height, **extras):
        """Adds an object's box. `thing` is a name, a number, or the game's own object.

        Optional keywords include jumped=True, category=1 and mask=6.
        """
        if self.recording:
            self._objects.append({"id": self._id(thing, type), "type": type, "box": (x, y, width, height), **extras})

    def pair(self, thing, other):
        """Adds a pair that the game found on this frame."""
        if self.recording:
            self._pairs.append((self._id(thing), self._id(other)))

    def ignore(self, thing, other, reason=""):
        """Adds a pair that the game skips on purpose on this frame."""
        if self.recording:
            self._ignored.append((self._id(thing), self._id(other), reason))

    def end_frame(self, **extras):
        """Sends the frame, and starts the next.

        Optional keywords are notes=["boss"], timings={"collide": 0.4}, dirty, pcls, pools and interactions.
        Interactions apply from this frame on.
        """
        self._interactions = extras.get("interactions", self._interactions)
        if self.recording:
            frame = {"frame": self._number, "objects": self._objects, "pairs": self._pairs, **extras}
            if self._ignored:
                frame["ignored"] = self._ignored
            if self._interactions is not None:
                frame["interactions"] = self._interactions
            try:
                self._waiting += _line(frame, lambda value: _plain(self._labels.get(id(value), value)))
            except (TypeError, ValueError, RecursionError):
                pass  # The frame cannot be encoded, so it is dropped, and the viewer shows the gap.
            self._labels, self._last_labels = {}, self._labels
        self._flush()
        self._number += 1
        self._begin_frame()

    def close(self):
        """Closes the capture. It waits up to a quarter of a second for the viewer to receive the last frames."""
        until = time.monotonic() + 0.25
        while self._waiting and time.monotonic() < until:
            self._flush(0.01)
        self._hang_up()
        self._address = None
        self.recording = False
        atexit.unregister(self.close)

    def _id(self, thing, type=None):
        if isinstance(thing, (str, numbers.Integral)):
            return thing
        key = id(thing)
        label = self._labels.get(key) or self._last_labels.get(key) or _Label(thing, next(self._serials))
        label.type = label.type or type
        self._labels[key] = label
        return label

    def _begin_frame(self):
        if self._address and not self._socket and self._number % _FRAMES_BETWEEN_TRIES == 0:
            self._dial()
        self._flush()
        self._objects, self._pairs, self._ignored = [], [], []
        self.recording = bool(self._socket or self._file) and len(self._waiting) < _MOST_WAITING

    def _dial(self):
        try:
            self._socket = socket.socket()
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._waiting += self._header
            self._socket.connect(self._address)
        except BlockingIOError:
            pass
        except OSError:
            self._hang_up()

    def _flush(self, patience=0):
        try:
            if self._waiting and self._file:
                del self._waiting[: self._file.write(self._waiting)]
            elif self._waiting and any(select.select([], [self._socket], [self._socket], patience)):
                del self._waiting[: self._socket.send(self._waiting, getattr(socket, "MSG_NOSIGNAL", 0))]
        except BlockingIOError:
            pass
        except (OSError, ValueError):
            self._hang_up()

    def _hang_up(self):
        for end in (self._socket, self._file):
            if end:
                end.close()
        self._socket = self._file = None
        self._waiting.clear()
