"""Each real SDK, against a server that speaks its wire format and enforces the documented rules."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image
from support.processes import wait_until
from support.providers import APIS, KEY, Say, Stall, Status, in_turn
from worldwright.common.cancelling import Cancellation
from worldwright.common.errors import CancelledError
from worldwright.llm import providers
from worldwright.llm.choice import ModelChoice
from worldwright.llm.errors import AccessError, ModelError, OutageError, TooLongError
from worldwright.llm.messages import Request, Said, ToolResult, ToolSpec, Usage
from worldwright.llm.model import Listener
from worldwright.llm.pictures import Picture
from worldwright.llm.providers import open_model
from worldwright.llm.structured import object_of
from worldwright.llm.switchboard import USUAL_LIMIT

PICTURE = Picture.of(Image.new("RGB", (9000, 300), "red"))
TOOL = ToolSpec("look", "See it.", {"type": "object", "properties": {"side": {"type": "string"}}})
HELLO = Request(system="Be brief.", messages=[Said(["Hello \udc80?", PICTURE], ends_prefix=True)])
every_api = pytest.mark.parametrize("api", APIS)


class Ear(Listener):
    def __init__(self):
        self.texts, self.thoughts, self.pauses = [], [], []

    def hear(self, text, reasoning):
        self.texts.append(text or "")
        self.thoughts.append(reasoning or "")

    def retry(self, cause, seconds):
        self.pauses.append(seconds)


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(providers, "_FIRST_PAUSE", 0.001)
    monkeypatch.setattr(providers, "LONGEST_PAUSE", 0.05)


def ask(api, request=HELLO, listener=None, name="m", **choice):
    return open_model(ModelChoice(api, name, **choice)).ask(request, Cancellation(), listener)


@every_api
def test_an_answer_streams_and_is_counted(provider, api):
    provider.script, ear = lambda _: Say("Grüß dich.", thinking="Hm."), Ear()
    answer = ask(api, replace(HELLO, shape=object_of(a={"type": "string"})), ear)
    assert (answer.text, answer.reasoning, answer.ending) == ("Grüß dich.", "Hm.", "finished")
    assert (list(filter(None, ear.texts)), "".join(ear.thoughts)) == (["Grüß ", "dich."], "Hm.")
    assert answer.usage == Usage(1, 1000, 400, 50)
    assert (provider.seen[0].pictures[0].size, provider.seen[0].text) == ((1568, 52), "Hello ??")
    assert "json_schema" in str(provider.seen[0].body)


@every_api
def test_tools_go_round_with_pictures_and_untouched_reasoning(provider, api):
    provider.script = in_turn(Say(calls=[("look", {"side": "top"}), ("look", '{"side": ')]), "Done.")
    request = replace(HELLO, tools=[TOOL])
    first = ask(api, request, name="gpt-6")
    sound, broken = first.calls
    assert (first.ending, sound.arguments, sound.fault, broken.arguments) == ("tools", {"side": "top"}, "", {})
    assert "not valid JSON" in broken.fault
    results = Said([], [ToolResult(sound.id, ["A roof.", PICTURE]), ToolResult(broken.id, ["Not run."], True)])
    assert ask(api, replace(request, messages=[*HELLO.messages, first, results]), name="gpt-6").text == "Done."
    assert (provider.seen[1].results, len(provider.seen[1].pictures)) == (["A roof.", "Not run."], 2)

    with pytest.raises(ModelError, match="did not come back untouched"):
        ask(api, replace(request, messages=[*HELLO.messages, replace(first, native=None), results]))
    provider.violations.clear()


def test_a_conversation_is_cached_without_a_change_to_its_history(provider):
    provider.script, request = lambda _: Say(calls=[("look", {})]), replace(HELLO, tools=[TOOL])
    first = ask("anthropic", request)
    assert str(provider.seen[0].body).count("ephemeral") == 3
    with pytest.raises(ModelError, match="has changed"):
        ask(
            "anthropic", replace(request, messages=[Said(["Hi"]), first, Said([], [ToolResult(first.calls[0].id, [])])])
        )
    provider.violations.clear()


@every_api
@pytest.mark.parametrize("ending", ["refused", "cut off"])
def test_a_refusal_or_a_cut_is_an_answer_and_half_a_call_never_runs(provider, api, ending):
    provider.script = lambda _: Say("I", [("look", '{"side": "t')], ending)
    answer = ask(api)
    assert (answer.ending, answer.calls[0].arguments, bool(answer.calls[0].fault)) == (ending, {}, True)


@every_api
@pytest.mark.parametrize("fault", [Status(429), Status(529, retry_after=None), Say("Never mind", dies=True), Stall()])
def test_a_passing_fault_is_retried_and_a_lasting_one_is_an_outage(provider, api, fault):
    patience = 0.3 if isinstance(fault, Stall) else 30
    provider.script = in_turn(fault, "Here.", fault)
    assert ask(api, patience=patience).text == "Here."
    with pytest.raises(OutageError, match=r"answered [45]29|ended early|silent for 0.3 s"):
        ask(api, patience=patience)
    assert len(provider.seen) == 2 + (3 if isinstance(fault, Stall) else providers.TRIES)


@pytest.mark.parametrize("header", ["86400", "inf", "Fri, 31 Dec 2100 23:59:59 GMT"])
def test_a_pause_has_a_ceiling(provider, header):
    provider.script, ear = in_turn(Status(429, retry_after=header), "Here."), Ear()
    assert (ask("chat", listener=ear).text, ear.pauses) == ("Here.", [0.05])


@every_api
@pytest.mark.parametrize("fault", [Stall(), Status(503, retry_after="25")])
def test_cancelling_ends_a_stall_or_a_pause(provider, api, fault, monkeypatch):
    monkeypatch.setattr(providers, "LONGEST_PAUSE", 30)
    provider.script, cancellation = lambda _: fault, Cancellation()
    with ThreadPoolExecutor() as threads:
        outcome = threads.submit(open_model(ModelChoice(api, "m")).ask, HELLO, cancellation)
        wait_until(lambda: provider.seen)
        cancellation.cancel()
        assert isinstance(outcome.exception(10), CancelledError)
    assert len(provider.seen) == 1


@pytest.mark.parametrize(
    ("reply", "error", "words"),
    [
        (Say("So far", ending="abort"), OutageError, "ended with 'abort'"),
        (Status(200, "<html>A chat window</html>"), AccessError, "answered with a web page"),
        (Status(200, "Insufficient credits"), AccessError, "Insufficient credits"),
        (Status(404, "Nothing at /v1?key=a-secret"), AccessError, "key=…"),
    ],
)
def test_a_failure_in_disguise_is_no_answer(provider, reply, error, words):
    provider.script = lambda _: reply
    with pytest.raises(error, match=words):
        ask("chat", endpoint=f"{provider.url}/v1?key=a-secret")


def test_a_model_that_goes_in_circles_is_stopped(provider):
    provider.script = in_turn("It is a box.\n" * 900, "".join(f"Part {number} is a box.\n" for number in range(900)))
    circling, varied = ask("chat"), ask("chat")
    assert (circling.ending, len(circling.text) < 2000, varied.ending) == ("cut off", True, "finished")


def test_all_models_share_one_limit(provider):
    full, under_way, peaks = threading.Barrier(USUAL_LIMIT), [], []

    def script(seen):
        under_way.append(seen)
        full.wait(20)
        peaks.append(len(under_way))
        under_way.pop()
        return "Here."

    provider.script = script
    with ThreadPoolExecutor(3 * USUAL_LIMIT) as threads:
        assert {answer.text for answer in threads.map(ask, APIS * USUAL_LIMIT)} == {"Here."}
    assert max(peaks) == USUAL_LIMIT


@every_api
def test_a_refused_key_is_named_by_its_place_and_never_shown(provider, api):
    provider.key = "another"
    with pytest.raises(AccessError, match=r"answered 401.*key in \$\w+_API_KEY") as caught:
        open_model(ModelChoice(api, "m")).check(Cancellation())
    assert KEY not in str(caught.value)


def test_a_missing_key_or_endpoint_is_found_by_a_check(provider, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.delenv("OPENAI_API_KEY")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for api, endpoint, words in (
            ("anthropic", None, r"needs a key. Set \$ANTHROPIC_API_KEY"),
            ("chat", None, "It was sent no key"),
            ("chat", f"{provider.url}/v9", "answered 404"),
            ("chat", f"http://127.0.0.1:{unused.getsockname()[1]}", "cannot be reached"),
            ("chat", "localhost:8000", "is not a URL"),
        ):
            with pytest.raises(AccessError, match=words):
                open_model(ModelChoice(api, "m", endpoint)).check(Cancellation())
    provider.key = None
    assert ask("chat").text == "Hello."


@pytest.mark.parametrize(
    ("api", "route"), [("anthropic", "messages"), ("openai", "responses"), ("chat", "chat/completions")]
)
def test_an_endpoint_may_be_a_host_a_base_or_the_full_url(provider, api, route):
    for ending in ("", "/v1/", f"/v1/{route}", "/v1?version=2"):
        assert ask(api, endpoint=provider.url + ending).text == "Hello."


@pytest.mark.parametrize(
    ("api", "field", "complaint"),
    [
        ("anthropic", "thinking", "adaptive thinking is not supported on this model"),
        ("anthropic", "output_config", "output_config.format: Extra inputs are not permitted"),
        ("openai", "reasoning", "Unsupported parameter: 'reasoning.summary'"),
        ("chat", "response_format", "Unexpected keys in the request: {'response_format'}"),
        ("chat", "max_tokens", "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    ],
)
def test_what_a_server_does_not_take_is_left_out_from_then_on(provider, api, field, complaint):
    provider.script = lambda seen: Status(400, complaint) if field in seen.body else "Here."
    model, request = open_model(ModelChoice(api, "m")), replace(HELLO, shape=object_of())
    assert [model.ask(request, Cancellation()).text for _ in range(2)] == ["Here."] * 2
    assert len(provider.seen) == 3


@every_api
def test_too_much_is_told_apart_from_other_rejections(provider, api):
    provider.script = in_turn(Status(400, "prompt is too long: 300000 tokens"), Status(400, "No pictures,\x1b please"))
    with pytest.raises(TooLongError):
        ask(api)
    with pytest.raises(ModelError, match="answered 400: No pictures, please"):
        ask(api)
    with pytest.raises(TooLongError, match="this request has 501"):
        ask(api, replace(HELLO, messages=[Said([PICTURE] * 501)]))
    assert len(provider.seen) == 2
