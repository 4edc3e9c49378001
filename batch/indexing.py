"""Indexing a library: sizes, thumbnails, captions and embeddings. Only what is new or has changed is done."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..benchmark_data.library.asset import Asset
from ..benchmark_data.library.index import Index, Known, stamp_of
from ..benchmark_data.library.opening import forget_libraries, read_library
from ..bridge.blender import Blender
from ..bridge.errors import BlenderCrashedError, BlenderTimeoutError, RequestError
from ..bridge.worlds import DrawModel
from ..common.cancelling import Cancellation
from ..common.errors import InputError
from ..common.pictures import on_checker, read_picture
from ..common.progress import OnProgress, Progress
from ..judge.asset_models import model_of
from ..llm.choice import ModelChoice
from ..llm.errors import UnusableAnswerError
from ..llm.keys import demand_key
from ..llm.messages import Request, Said
from ..llm.pictures import Picture
from ..llm.providers import open_model
from ..llm.structured import read_text_answer

_THUMBNAIL_PIXELS = 160
_STEP_SECONDS, _LONGEST_CAPTION = 300, 400
_CAPTIONER = """\
You caption 3D models for a search index. In one English sentence and one Chinese one, say what the thing in the \
picture is, its colours, and what it is used for. The file's name is a hint, and may mislead. Write nothing else."""


@dataclass
class Indexing:
    folder: Path
    on_progress: OnProgress
    warnings: list[str] = field(default_factory=list)

    def run(self, blender: Blender | None, captioner: ModelChoice | None, embeddings: str | None) -> dict[str, Any]:
        """Without a Blender there are no new thumbnails. What was done before an interruption is kept."""
        if captioner:
            demand_key(captioner)
        index = Index.of(self.folder)
        library = read_library(self.folder, index)
        present = [each for each in library.assets if each.path.is_file()]
        new = [each for each in present if index.known(each.type_id, each.path) is None]
        index.models = {each.type_id: index.known(each.type_id, each.path) or _measured(each) for each in present}
        try:
            drawn = draw_thumbnails(present, blender, self.on_progress) if blender else {}
            captioned = self._caption(present, index, captioner) if captioner else 0
        finally:
            index.save()
        self._embed(index, embeddings or index.embedding_model)
        forget_libraries()
        self.warnings += [
            f"{path}: Blender cannot import it. Export it again." for path, was in drawn.items() if not was
        ]
        if missing := len(library.assets) - len(present):
            self.warnings.append(
                f"{missing:,} assets have no model file. They are found, and placed as labelled boxes."
            )
        counts = {
            "assets": len(library.assets),
            "new": len(new),
            "thumbnails": sum(drawn.values()),
            "captions": captioned,
        }
        return counts | {
            "embeddings": index.embedding_model,
            "index": str(index.folder),
            "warnings": [*library.warnings, *self.warnings],
        }

    def _caption(self, assets: Sequence[Asset], index: Index, choice: ModelChoice) -> int:
        model, wanted, written = open_model(choice), [each for each in assets if not each.caption], 0
        for done, asset in enumerate(wanted):
            self.on_progress(Progress(f"Captioning {asset.name}", done, len(wanted)))
            if asset.thumbnail is None or not asset.thumbnail.is_file():
                continue
            said = Said([f"The file is {asset.name!r}.", Picture.of(on_checker(read_picture(asset.thumbnail)))])
            try:
                text = read_text_answer(
                    model.ask(Request(system=_CAPTIONER, messages=[said], max_tokens=2000), Cancellation())
                )
            except UnusableAnswerError as error:
                self.warnings.append(f"{asset.name} has no caption, as {error}.")
                continue
            known = index.models[asset.type_id]
            known.caption, known.captioned_by = " ".join(text.split())[:_LONGEST_CAPTION], choice.name
            written += 1
        return written

    def _embed(self, index: Index, model: str | None) -> None:
        if model:
            from ..benchmark_data.library.embeddings import Embeddings

            self.on_progress(Progress(f"Embedding with {model}"))
            try:
                Embeddings(model, read_library(self.folder, index).assets, index.folder).save()
            except InputError:
                if model != index.embedding_model:
                    raise
                return  # reading the library has warned of it
            index.embedding_model = model
            index.save()


def draw_thumbnails(assets: Sequence[Asset], blender: Blender, on_progress: OnProgress) -> dict[Path, bool]:
    """Those that are missing. Returns whether each of those models could be drawn."""
    wanted, drawn = [each for each in assets if each.thumbnail and not each.thumbnail.is_file()], {}
    for done, asset in enumerate(wanted):
        on_progress(Progress(f"Drawing {asset.name}", done, len(wanted)))
        request = DrawModel(model_of(asset, asset.name, asset.size), str(asset.thumbnail), _THUMBNAIL_PIXELS)
        try:
            blender.ask(request, timeout=_STEP_SECONDS)
            drawn[asset.path] = True
        except (RequestError, BlenderCrashedError, BlenderTimeoutError):
            drawn[asset.path] = False
    return drawn


def _measured(asset: Asset) -> Known:
    return Known(stamp=stamp_of(asset.path), size=list(asset.size), centre=list(asset.centre))
