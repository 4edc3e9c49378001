"""The views of asset worlds for many episodes, from a few Blenders. No state is rendered twice while it is kept."""

import tempfile
import threading
from collections import OrderedDict
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from ...bridge.errors import BlenderCrashedError
from ...bridge.leasing import Lease, Lender
from ...bridge.views import RenderSettings
from ...judge.examiner import Examiner
from ...judge.vwe.darkroom import Darkroom
from ...judge.vwe.staging import Stage
from ...mcp_server.showing import open_pictures

_PIXELS_KEPT = 100_000_000


@dataclass(frozen=True)
class Sitting:
    pictures: list[Image.Image]
    darkroom: Darkroom
    """From which the next state's views cost only what has changed."""


class Studio:
    def __init__(self, lender: Lender, settings: RenderSettings) -> None:
        self._lender, self._settings = lender, settings
        self._most = max(1, int(_PIXELS_KEPT * settings.aspect / (10 * settings.resolution**2)))
        self._kept: OrderedDict[str, Future[Sitting]] = OrderedDict()
        self._lock = threading.Lock()

    def views_of(self, stage: Stage, before: Sitting | None) -> Sitting:
        key, mine = stage.look(self._settings), Future[Sitting]()
        with self._lock:
            found = self._kept.setdefault(key, mine)
            self._kept.move_to_end(key)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        if found is mine:
            try:
                mine.set_result(self._take_twice(stage, before))
            except BaseException as error:
                with self._lock:
                    self._kept.pop(key, None)
                mine.set_exception(error)
                raise
        return found.result()

    def _take_twice(self, stage: Stage, before: Sitting | None) -> Sitting:
        try:
            return self._take(stage, before)
        except BlenderCrashedError:
            return self._take(stage, None)

    def _take(self, stage: Stage, before: Sitting | None) -> Sitting:
        darkroom = before.darkroom.copy() if before else Darkroom()
        with Lease(self._lender) as blender, tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
            ask = Examiner(blender).ask
            ask(stage.request(is_alone=True))
            paths, _ = stage.photograph(ask, self._settings, Path(folder), darkroom)
            return Sitting(list(open_pictures(paths).values()), darkroom)
