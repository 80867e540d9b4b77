"""What the tests of the Python clients share."""

from __future__ import annotations

import json
import logging
import os
import pathlib
import socket
import subprocess
import tempfile
import unittest
from typing import Any


def unused_port() -> socket.socket:
    """Returns a socket that holds a port, and refuses calls until it listens."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    holder.settimeout(30)
    return holder


def target_of(holder: socket.socket) -> str:
    return f"tcp:{holder.getsockname()[1]}"


class TraceTest(unittest.TestCase):
    """Gives each test a file to write, and collects the client's warnings."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = pathlib.Path(folder.name, "trace.jsonl")
        self.warnings: list[str] = []
        handler = logging.Handler()
        setattr(handler, "emit", lambda record: self.warnings.append(record.getMessage()))
        logging.getLogger("broadscope").handlers = [handler]
        for name in ("BROADSCOPE_TARGET", "BROADSCOPE_EXPECT"):
            os.environ.pop(name, None)

    def records(self) -> list[Any]:
        return [json.loads(line) for line in self.path.read_text().splitlines()]

    def frames(self) -> list[Any]:
        return [record for record in self.records() if "frame" in record]

    def findings(self) -> list[str]:
        """Has the real reader check the trace, and returns the kinds of its errors and warnings."""
        result = subprocess.run([os.environ["BROADSCOPE"], "check", str(self.path), "--json"], capture_output=True,
                                encoding="utf-8", check=False)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        self.assertNotIn("is not known here", result.stderr)
        return sorted({item["kind"] for item in json.loads(result.stdout)["findings"] if item["severity"] != "note"})
