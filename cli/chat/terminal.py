"""A chat in a terminal: each line becomes work, which is followed until it ends."""

import time
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path

from ...batch.chat.news import Follower
from ...batch.chat.session import Chat
from ...batch.subjects import KINDS
from ...common.errors import InputError, WorldwrightError
from ...common.schema import suggest
from ...mcp_server.call import Call
from ...mcp_server.result_text import describe_score
from ...mcp_server.scoring import Scored
from ..console import complain, plain, print_table, say, warn
from ..findings import print_findings
from ..results import print_criteria, print_report_path
from . import prompt
from .commands import COMMANDS, command_in
from .screen import catching_ctrl_c, screen, wrapped

_POLL_SECONDS = 0.06
_HOW_TO_NAME = "Name one with /model anthropic:NAME, openai:NAME or chat:NAME [URL]."


class Terminal:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._has_failed = False

    def converse(self, url: str | None, task_id: str | None, query: str | None) -> bool:
        """Returns whether all went well. Somebody who is typing has seen any error, so only the last save counts."""
        self._greet(url)
        try:
            if task_id and not self._follow("Loading", lambda call: self._chat.load(call, task_id)):
                return False
            self._take_lines((query or "").strip())
        finally:
            is_saved = self._follow("Saving", self._chat.put_away)
        return is_saved and (prompt.is_interactive() or not self._has_failed)

    def _greet(self, url: str | None) -> None:
        chat = self._chat
        say(f"Worldwright is ready to build {KINDS[chat.kind]}.", "bold")
        say(f"Model  {chat.model.name}" if chat.model else f"Model  None. {_HOW_TO_NAME}")
        if url:
            say(plain("Page   ") + plain(url, "cyan"))
        say(f"Files  {chat.workshop.setup.output.absolute()}")
        say("/help lists the commands. Ctrl+C stops a turn and keeps the scene.\n", "dim")

    def _take_lines(self, query: str) -> None:
        if query:
            prompt.echo(query)
            if not self._take(query):
                return
        for line in prompt.lines():
            if not self._take(line):
                return

    def _take(self, line: str) -> bool:
        """Returns whether to go on."""
        name, argument = command_in(line) or ("", line)
        if name == "/quit":
            return False
        try:
            self._obey(name, argument) if name else self._follow("Starting", lambda call: self._chat.say(call, line))
        except WorldwrightError as error:
            self._fail(str(error))
        except KeyboardInterrupt:  # one press too many does not end the chat
            if not prompt.is_interactive():
                raise
        say()
        return True

    def _obey(self, name: str, argument: str) -> None:
        chat = self._chat
        if name not in COMMANDS:
            raise InputError(f"There is no command {name}. {suggest(name, COMMANDS)}")
        if (argument and not COMMANDS[name][0]) or (name == "/refine" and not argument):
            raise InputError(f"Write it as: {name} {COMMANDS[name][0]}".strip())
        works: dict[str, tuple[str, Callable[[Call], str]]] = {
            "/go": ("Starting", chat.go),
            "/undo": ("Undoing", chat.undo),
            "/compact": ("Compacting", chat.compact),
            "/refine": ("Loading", lambda call: chat.load(call, argument)),
            "/clear": ("Clearing", lambda call: chat.clear(call, argument)),
            "/save": ("Saving", lambda call: chat.save(call, Path(argument).expanduser() if argument else None)),
        }
        if name in works:
            self._follow(*works[name])
        elif name == "/score":
            if self._follow("Scoring", lambda call: chat.score(call, argument)) and chat.piece and chat.piece.scored:
                self._print_score(chat.piece.scored)
        elif name == "/model" and argument:
            say(chat.choose_model(*argument.split(maxsplit=1)))
        elif name == "/model":
            say(f"The model is {chat.model.name}." if chat.model else f"There is no model. {_HOW_TO_NAME}")
        else:
            rows = [(plain(f"{each} {takes}", "bold"), does) for each, (takes, does) in COMMANDS.items()]
            print_table(None, rows)

    def _follow(self, label: str, work: Callable[[Call], str]) -> bool:
        """Returns whether it succeeded."""
        chat, started = self._chat, time.monotonic()
        piece = chat.piece
        follower = Follower(piece.conversation if piece else None)
        with catching_ctrl_c() as pressed, screen() as shown:
            call, is_done = chat.begin(label, work), False
            while not is_done:
                is_done = bool(wait([call.outcome], _POLL_SECONDS).done)
                if pressed.is_set():
                    call.cancel()
                if chat.piece is not piece:
                    piece, follower = chat.piece, Follower(None)
                for news in follower.news(piece.conversation) if piece else ():
                    shown.write(news)
                agent = piece and piece.conversation.agent
                doing = (
                    "Stopping" if call.cancelled else agent.doing if agent else call.step if call.progress else label
                )
                shown.show(f"{doing} · {time.monotonic() - started:.0f} s · Ctrl+C stops")
            for news in follower.end_line():
                shown.write(news)
        reply = call.outcome.result()
        if reply.is_error and call.cancelled:
            say("Stopped." + " The scene is kept." * bool(piece), "yellow")
        elif reply.is_error:
            self._fail(reply.text)
        elif reply.text:
            say(wrapped(reply.text))
        if call.cancelled and not prompt.is_interactive():
            raise KeyboardInterrupt  # nobody is there to say what comes next
        return not reply.is_error

    def _print_score(self, scored: Scored) -> None:
        result = scored.result
        print_criteria(stored := result.to_json())
        for warning in result.warnings:
            warn(warning)
        if result.error:
            self._fail(result.error)
            return
        if result.findings:
            say()
            print_findings(stored["findings"])
        say(f"\n{describe_score(result)}", "bold")
        if result.score is None and not self._chat.workshop.setup.judges:
            say("To close the range, start with --judge-model MODEL.")
        print_report_path(scored.report)

    def _fail(self, message: str) -> None:
        self._has_failed = True
        complain(message)
