"""The scene judge's share of the table of tools. They only read, and run no code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..common.schema import suggest
from ..judge.models.digest_words import defused
from ..judge.models.toolbox import Exhibit, Observation, Toolbox
from ..llm.messages import ToolSpec
from .judge_call import JudgeCall
from .reply import Reply, ToolError
from .table import tools_for_judge
from .tool import Tool

MOST_CHARACTERS = 6_000
_MOST_PICTURES = 2
_CUT = "\n[The rest is cut. Ask for less at once.]"


def open_toolbox(exhibit: Exhibit) -> Toolbox:
    return _JudgeTools(JudgeCall(exhibit), tools_for_judge(may_render=exhibit.may_render))


@dataclass(frozen=True)
class _JudgeTools:
    call: JudgeCall
    tools: Mapping[str, Tool]

    @property
    def specs(self) -> Sequence[ToolSpec]:
        return [tool.spec for tool in self.tools.values()]

    def use(self, name: str, arguments: Mapping[str, Any]) -> Observation:
        try:
            if (tool := self.tools.get(name)) is None:
                raise ToolError(f"There is no tool {name[:80]!r}. {suggest(name[:80], self.tools)}")
            reply = tool.run(self.call, arguments)
        except ToolError as error:
            reply = Reply(str(error), is_error=True)
        return Observation(self._fitted(reply.text), reply.pictures[:_MOST_PICTURES], reply.is_error)

    def _fitted(self, text: str) -> str:
        """Blender's own messages may name the folder, which differs from run to run."""
        root = self.call.exhibit.root
        for folder in (root.resolve(), root.absolute()):
            text = text.replace(str(folder), ".") if folder.name else text
        text = "\n".join(map(defused, text.split("\n")))
        if len(text) <= MOST_CHARACTERS:
            return text
        kept = text[: MOST_CHARACTERS - len(_CUT)]
        return (kept.rpartition("\n")[0] or kept) + _CUT
