"""A worker's seat on a cluster. When its node is lost it finds another, if need be beside another seat."""

import importlib
import json
import logging
import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...bridge import wire
from ...bridge.errors import BlenderLostError, BlenderUnavailableError
from ...common.errors import InputError
from .mirroring import Mirror
from .node import MIRROR, Node, code_key

_SECONDS_FOR_ITS_OWN, _SECONDS_FOR_ANY, _SECONDS_TO_END = 20, 300, 5


@contextmanager
def cluster_seats(address: str, workers: int, blender_bin: str | None) -> Iterator[list["Seat"]]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        ray = importlib.import_module("ray")
    except ImportError:
        raise InputError("--ray needs an extra: pip install 'worldwright[ray]'.") from None
    is_ours = not ray.is_initialized()
    try:
        if is_ours:
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{address}: no Ray cluster answers there ({str(error)[:200]}). Start one with `ray start`."
        ) from None
    gpus, seats = int(ray.cluster_resources().get("GPU", 0)), list[Seat]()
    count = workers if workers > 1 else gpus or sum(node["Alive"] for node in ray.nodes())
    options = {
        "num_cpus": 0,
        "num_gpus": gpus and 1 / -(-count // gpus) // 1e-4 * 1e-4,
        "scheduling_strategy": "SPREAD",
    }
    kind = ray.remote(Node).options(max_concurrency=32, **options)
    try:
        seats += [Seat(ray, lambda: kind.remote(blender_bin), seats) for _ in range(count)]
        yield seats
    finally:
        for seat in seats:
            seat.leave()
        if is_ours:
            ray.shutdown()


class Seat:
    def __init__(self, ray: Any, new_node: Any, seats: list["Seat"]) -> None:
        self.ray, self.name, self.mirror = ray, secrets.token_hex(4), Mirror()
        self.node: Any = None
        self._host: Seat | None = None
        self._new_node, self._seats, self._finding = new_node, seats, threading.Lock()

    def launch(self) -> "RemoteProcess":
        with self._finding:
            self._sit()
            return RemoteProcess(self)

    def another(self) -> "Seat":
        guest = Seat(self.ray, self._new_node, self._seats)
        guest._host = self
        return guest

    def tidy(self) -> None:
        self.mirror.end_task()
        with suppress(BlenderLostError):
            if node := self.node:
                self.outcome(
                    node, node.forget.remote(self.name, [str(each).lstrip("/") for each in self.mirror.models])
                )

    def outcome(self, node: Any, pending: Any, seconds: float | None = None) -> Any:
        try:
            return self.ray.get(pending, timeout=seconds)
        except (self.ray.exceptions.RayActorError, self.ray.exceptions.ObjectLostError):
            for seat in filter(None, (self, self._host)):
                seat.node = None if seat.node is node else seat.node
            raise BlenderLostError("The node that this Blender ran on was lost.") from None

    def leave(self) -> None:
        with suppress(BlenderLostError, TimeoutError):
            if node := self.node:
                self.outcome(node, node.close.remote(), _SECONDS_TO_END)

    def _sit(self) -> Any:
        if self.node is None:
            self.mirror.forget(models_too=True)
            self.node = self._find_a_node()
        return self.node

    def _find_a_node(self) -> Any:
        if self._host:
            with self._host._finding:
                return self._host._sit()
        node, began = self._new_node(), time.monotonic()
        while time.monotonic() - began < _SECONDS_FOR_ANY:
            try:
                if self.ray.get(node.version.remote(), timeout=_SECONDS_FOR_ITS_OWN) != code_key():
                    raise BlenderUnavailableError(
                        "A node has another version of Worldwright. Install this one on each."
                    )
                return node
            except TimeoutError:
                if shared := next((each.node for each in self._seats if each.node), None):
                    self.ray.kill(node)
                    return shared
            except self.ray.exceptions.RayActorError as error:
                if "import" in str(error).lower():
                    raise BlenderUnavailableError("A node lacks Worldwright. Install it on each.") from None
                node = self._new_node()
        raise BlenderUnavailableError(
            f"The cluster has had no room for a Blender for {_SECONDS_FOR_ANY} s. See `ray status`."
        )


class RemoteProcess:
    """As a worker's own process is, to the worker."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._node, self._key = seat, seat.node, secrets.token_hex(4)
        self._pending: Any = None
        self.alive = True
        self._unless_dead(self._call("start", self._key))

    def send(self, **message: Any) -> None:
        text, files = (
            self._seat.mirror.outgoing(message["arguments"]) if "request" in message else (json.dumps(message), {})
        )
        if files:
            self._call("put", self._seat.name, files)
        self._call("send", self._seat.name, self._key, text)

    def receive(self, seconds: float) -> dict[str, Any] | None:
        self._pending = self._pending or self._node.receive.remote(self._seat.name, self._key)
        try:
            found = self._seat.outcome(self._node, self._pending, seconds)
        except TimeoutError:
            return None
        self._pending = None
        self._seat.mirror.incoming(self._unless_dead(found).get("files", {}))
        return json.loads(found["message"].replace(MIRROR, "")) if found.get("message") else None

    def is_bloated(self) -> bool:
        with suppress(BlenderLostError):
            return bool(self._call("is_bloated", self._key))
        return True

    def end(self) -> None:
        self.alive = False
        with suppress(BlenderLostError, TimeoutError):
            self._seat.outcome(self._node, self._node.end.remote(self._key), _SECONDS_TO_END)

    def _call(self, method: str, *arguments: Any) -> Any:
        return self._seat.outcome(self._node, getattr(self._node, method).remote(*arguments))

    @staticmethod
    def _unless_dead(found: dict[str, Any]) -> dict[str, Any]:
        if "death" in found:
            raise wire.rebuild_error(*found["death"])
        return found
