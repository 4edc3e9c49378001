"""An answer as each API streams it."""

import json
import secrets

from .provider_rules import history

INPUT_TOKENS, CACHED_TOKENS, OUTPUT_TOKENS = 1000, 400, 50


def events(seen, say, issued):
    calls = [
        (f"call_{secrets.token_hex(6)}", name, arguments if isinstance(arguments, str) else json.dumps(arguments))
        for name, arguments in say.calls
    ]
    signature = secrets.token_hex(8)
    summary = [{"type": "summary_text", "text": say.thinking}]
    reasoning, stream = {
        "anthropic": ({"type": "thinking", "thinking": say.thinking, "signature": signature}, _messages),
        "openai": ({"type": "reasoning", "id": "rs_1", "summary": summary, "encrypted_content": signature}, _responses),
        "chat": (say.thinking, _chat),
    }[seen.api]
    issued.update({call_id: (reasoning, history(seen, len(seen.turns))) for call_id, _, _ in calls})
    for event in stream(say, calls, reasoning):
        yield (
            f"data: {json.dumps(event)}\n\n"
            if seen.api == "chat"
            else f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"
        )
    if seen.api == "chat":
        yield "data: [DONE]\n\n"


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def _messages(say, calls, reasoning):
    usage = {"input_tokens": INPUT_TOKENS - CACHED_TOKENS, "cache_read_input_tokens": CACHED_TOKENS, "output_tokens": 1}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    yield {"type": "ping"}
    thoughts = [{"type": "thinking_delta", "thinking": half} for half in _halves(say.thinking)]
    thoughts.append({"type": "signature_delta", "signature": reasoning["signature"]})
    blocks = [({"type": "thinking", "thinking": "", "signature": ""}, thoughts)]
    blocks.append(({"type": "text", "text": ""}, [{"type": "text_delta", "text": half} for half in _halves(say.text)]))
    for call_id, name, arguments in calls:
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in _halves(arguments)]
        blocks.append(({"type": "tool_use", "id": call_id, "name": name, "input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    reason = {"cut off": "max_tokens", "refused": "refusal"}.get(say.ending, "tool_use" if calls else "end_turn")
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": OUTPUT_TOKENS}}
    yield {"type": "message_stop"}


def _responses(say, calls, reasoning):
    response = {"id": "resp_1", "object": "response", "model": "m", "status": "in_progress", "output": []}
    yield {"type": "response.created", "response": response}
    yield {"type": "response.reasoning_summary_text.delta", "delta": say.thinking}
    yield from ({"type": "response.output_text.delta", "delta": half} for half in _halves(say.text))
    part = {"type": "output_text", "text": say.text, "annotations": []}
    content = [{"type": "refusal", "refusal": say.text} if say.ending == "refused" else part]
    items = [
        reasoning,
        {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content},
    ]
    items += [{"type": "function_call", "call_id": key, "name": name, "arguments": text} for key, name, text in calls]
    yield from ({"type": "response.output_item.done", "output_index": n, "item": item} for n, item in enumerate(items))
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    response |= {"status": "completed", "output": items}
    response["usage"] = usage | {"input_tokens_details": {"cached_tokens": CACHED_TOKENS}}
    if say.ending == "cut off":
        response |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    yield {"type": f"response.{response['status']}", "response": response}


def _chat(say, calls, reasoning):
    def chunk(delta, reason=None):
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    head = {"id": "chat_1", "object": "chat.completion.chunk", "model": "m", "created": 1}
    yield from (chunk({"role": "assistant", "reasoning_content": half}) for half in _halves(reasoning))
    pieces = say.text.splitlines(keepends=True) if "\n" in say.text else _halves(say.text)
    yield from (chunk({"content": piece}) for piece in pieces)
    for index, (call_id, name, arguments) in enumerate(calls):
        yield chunk({"tool_calls": [{"index": index, "id": call_id, "type": "function", "function": {"name": name}}]})
        yield from (chunk({"tool_calls": [{"index": index, "function": {"arguments": h}}]}) for h in _halves(arguments))
    yield chunk(
        {},
        {"cut off": "length", "refused": "content_filter", "abort": "abort"}.get(
            say.ending, "tool_calls" if calls else "stop"
        ),
    )
    usage = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    yield head | {"choices": [], "usage": usage | {"prompt_tokens_details": {"cached_tokens": CACHED_TOKENS}}}
