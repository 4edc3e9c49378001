"""Three published baselines. Each adds a fresh critic, the same model, to every observation that has pictures."""

from typing import ClassVar

from ....llm.errors import UnusableAnswerError
from ....llm.messages import Request, Said
from ....llm.pictures import Picture
from ....llm.structured import read_text_answer
from ....mcp_server.reply import Reply
from .loop import WorldLoop
from .prompts import DESIGNER

_CRITIC = """\
You are the critic of a 3D scene that is made of ready-made assets. You get the request, the map and five views. No \
ground is drawn, so blue beneath things is normal. Name entries by their name and pos, and be brief."""
_LONGEST_CRITIQUE = 4000


class _Criticised(WorldLoop):
    question: ClassVar[str]

    def criticise(self, seen: Reply) -> str:
        said = Said([f"The request:\n{self.site.attempt.task.brief}\n\n{seen.text}", *map(Picture.of, seen.pictures)])
        answer = self.ask(Request(system=f"{_CRITIC}\n\n{self.question}", messages=[said], purpose="critique"))
        try:
            return f"The critic says:\n{read_text_answer(answer)[:_LONGEST_CRITIQUE]}"
        except UnusableAnswerError:
            return "The critic had nothing to say."


class SceneWeaver(_Criticised):
    name, turns = "sceneweaver", 10
    instructions = f"""{DESIGNER}

A critic grades the scene after each turn. Mend only its worst problem in a turn, with one tool, and physical problems \
before all others. If a problem outlasts your mending, try another way. If the grades have fallen, undo your last \
edit."""
    question = """\
Answer with one JSON object: "realism", "functionality", "layout" and "completion", each from 0 to 10; "collision", \
"floating" and "wrong_height", each true if you see that; "worst_problem", in a sentence; and "tool", which of add, \
delete and rotation_and_translation would mend it."""


class Sage(_Criticised):
    name, turns = "sage", 8
    instructions = f"""{DESIGNER}

Two verdicts follow each turn, one on looks and one on physics. If the scene is empty, fill it first. Then repair its \
physics: move what is at fault, and if that does not help, swap it for something smaller. Only then see to its looks. \
Finish once both verdicts are content."""
    question = """\
Give two verdicts as one JSON object. "visual" has "content", true or false, and the lists "add", "remove" and \
"adjust". "physics" has "content" and a list "faults": what the pictures show to collide, float or stand \
unsteadily."""


class SceneAssistant(_Criticised):
    name, turns = "sceneassistant", 20
    instructions = f"""{DESIGNER}

A critic answers each turn, and says what to attend to next. In one turn either create or adjust, never both: look at \
what you have added before you move it. To resize a thing, delete it and add it again. Finish once the critic is \
satisfied."""
    question = """\
Answer with one JSON object: "satisfied", true or false; "issues", a list of {"object", "problem"}; the lists \
"missing" and "redundant"; and "next_focus", in a sentence."""
