"""The HTML of the page's panel. Every word of a user's or a model's is escaped here, and none is read as Markdown."""

import base64
import html
from collections.abc import Iterator

from ...batch.chat.news import Views, gist_of
from ...batch.chat.session import Chat, Piece
from ...batch.subjects import KINDS
from ...mcp_server.result_text import describe_score

_STEPS_SHOWN, _LONGEST_TEXT = 12, 1500
STYLE = """<style>
.ww { padding: 2px 12px 8px; font-size: 13px; line-height: 1.45; overflow-wrap: anywhere; }
.ww p { margin: 0 0 6px; white-space: pre-wrap; }
.ww .faint { opacity: .65; font-size: 12px; }
.ww .fault { color: #ff8787; font-size: 12px; }
.ww .user { padding: 5px 9px; border-radius: 6px; background: #2b3a4d; color: #e7f0fa; }
.ww.views { display: grid; grid-template-columns: 1fr 1fr; gap: 4px; }
.ww figure { position: relative; margin: 0; cursor: zoom-in; outline: none; }
.ww figure:first-child, .ww figure:focus, .ww.sheets figure { grid-column: span 2; cursor: default; }
.ww img { display: block; width: 100%; border-radius: 4px; }
.ww figcaption { position: absolute; top: 3px; left: 3px; padding: 0 5px; border-radius: 3px; font-size: 11px;
  background: #000a; color: #fff; }
.ww.sheets figcaption { display: none; }
</style>"""


def status(chat: Chat, trouble: str) -> str:
    piece, model = chat.piece, chat.model.name if chat.model else "no model"
    about = piece.task.task_id if piece and not piece.is_own else KINDS[chat.kind].capitalize()
    agent = piece and piece.conversation.agent
    lines = [_paragraph(f"{about} · {model} · {agent.doing if agent else 'type in the terminal'}", "faint")]
    if piece and piece.scored and piece.scored_revision == piece.revision and not piece.scored.result.error:
        lines.append(_paragraph(describe_score(piece.scored.result)))
    return _block([*lines, _paragraph(trouble, "fault")])


def gallery(views: Views | None) -> str:
    if views is None:
        return _block([_paragraph("Each turn's views will appear here.", "faint")])
    figures = [
        f'<figure tabindex="0"><img alt="{_text(views.title)}, {_text(name)}" src="data:image/jpeg;base64,'
        f'{base64.b64encode(path.read_bytes()).decode()}"><figcaption>{_text(name)}</figcaption></figure>'
        for name, path in views.pictures.items()
    ]
    return _block(figures, "views" if "front" in views.pictures else "views sheets")


def transcript(piece: Piece | None) -> str:
    """The newest first, so that it stays in sight beneath the views."""
    return _block(list(_entries(piece))[::-1][:_STEPS_SHOWN] if piece else [])


def _entries(piece: Piece) -> Iterator[str]:
    conversation = piece.conversation
    if not piece.is_own:
        yield _paragraph(piece.task.brief, "user")
    for number, step in enumerate(list(conversation.record.steps)):
        if number in piece.undone:
            continue
        if step.kind == "message":
            yield _paragraph(step.typed, "user")
        elif step.kind == "turn":
            calls = (_paragraph(gist_of(each), "fault" if each.is_error else "faint") for each in step.actions)
            yield _paragraph(step.text) + "".join(calls)
    if agent := conversation.agent:
        yield _paragraph(agent.line.text)


def _block(parts: list[str], kind: str = "") -> str:
    return f'<div class="ww {kind}">{"".join(parts)}</div>'


def _paragraph(words: str, kind: str = "") -> str:
    cut = words.strip()[:_LONGEST_TEXT] + "…" * (len(words.strip()) > _LONGEST_TEXT)
    return cut and f'<p class="{kind}">{_text(cut)}</p>'


def _text(words: str) -> str:
    return html.escape(words.encode("utf-8", "replace").decode())
