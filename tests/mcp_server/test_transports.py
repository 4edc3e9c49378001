"""HTTP, stdio and the relay, with the SDK's own client and with raw sockets."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
from support.cli import COMMAND, worldwright
from support.processes import is_running, wait_until
from support.serving import TOKEN, environment, over_http, over_stdio, serving

SMALL = ("--resolution", 32, "--samples", 1)
STAGE = """
bpy.ops.mesh.primitive_cube_add(size=0.3)
bpy.ops.object.camera_add(location=(1, -1, 0.8), rotation=(1.05, 0, 0.785))
bpy.context.scene.camera = bpy.context.object
bpy.context.scene.render.resolution_percentage = 2
"""
WELL = {"name": "well", "pos": [1, 2, 0], "Extend": [1, 1, 1]}
EVERY_TOOL = {
    "list_tasks": {},
    "load_task": {"task_id": "toy_locomotive"},
    "find_examples": {"query": "glass"},
    "bpy_api_lookup": {"query": "Object.location"},
    "describe_node_type": {"bl_idname": "ShaderNodeTexNoise"},
    "execute_blender_code": {"code": STAGE, "user_prompt": "as mcp-for-blender's prompts send it"},
    "get_scene_info": {},
    "get_object_info": {"object_name": "Cube"},
    "get_viewport_screenshot": {"max_size": 64},
    "look": {"size": 256, "reference": True},
    "measure": {},
    "bake": {},
    "check_scene": {},
    "checkpoint": {"name": "first"},
    "restore": {"name": "first"},
    "render": {"draft": True},
    "export_scene": {"filepath": "model.glb"},
    "submit": {},
    "evaluate": {},
    "record_verdicts": {"dimension_scores": [{"id": "physics", "score": 4}]},
    "judge_model": {},
    "retrieve_assets": {"entity_name": "well"},
    "add": {"modified_data": [WELL]},
    "rotation_and_translation": {
        "corrections": [{"original_data": WELL, "modified_data": WELL | {"rotate": [0, 0, 9]}}]
    },
    "delete": {"modified_data": [WELL]},
    "get_world": {},
    "job": {},
}
ASSET_TOOLS = {"search_polyhaven_assets", "download_polyhaven_asset", "set_texture"}
READING = {
    "retrieve_assets",
    "get_world",
    "search_polyhaven_assets",
    "list_tasks",
    "find_examples",
    "bpy_api_lookup",
    "describe_node_type",
    "look",
    "measure",
    "check_scene",
    "job",
}


@pytest.fixture(scope="module")
def served(home):
    with serving(home, *SMALL) as server:
        yield server


def post(served, code, **headers):
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    params = {"name": "execute_blender_code", "arguments": {"code": code}, "_meta": meta}
    usual = {"Accept": "application/json, text/event-stream", "Authorization": f"Bearer {TOKEN}"}
    usual |= {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": params["name"]}
    sent = {name: value for name, value in (usual | headers).items() if value is not None}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    return httpx2.post(served.url, json=body, headers=sent, trust_env=False)


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_the_sdk_drives_every_tool(transport, served, home):
    with over_http(served.url, mode="legacy") if transport == "http" else over_stdio(home, *SMALL) as session:
        assert {tool.name for tool in session.tools()} == EVERY_TOOL.keys() | ASSET_TOOLS
        answers = {name: session.call(name, **arguments) for name, arguments in EVERY_TOOL.items()}
    with_pictures = {name for name, answer in answers.items() if answer.pictures}
    assert with_pictures == {"load_task", "get_viewport_screenshot", "look", "render", "evaluate"}


def test_the_list_of_tools_is_short_and_marks_those_that_read(served):
    with over_http(served.url) as session:
        tools = session.tools()
        assert "This is Blender 4.2" in session.client.instructions
        assert len(session.client.instructions) < 2_000
    assert len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools])) < 16_000
    reading = {tool.name for tool in tools if tool.annotations.read_only_hint}
    assert reading == READING | {name for name in EVERY_TOOL if name.startswith("get_")}
    assert not any(tool.output_schema for tool in tools)


def test_a_wrong_call_says_what_would_be_right(served):
    with over_http(served.url) as session:
        assert "Did you mean 'get_scene_info'?" in session.refusal("get_scene_infos")
        assert "Did you mean 'timeout_s'?" in session.refusal("execute_blender_code", code="1", timeout=3)
        assert "code: Field required" in session.refusal("execute_blender_code")
        assert "limit: Input should be a valid integer" in session.refusal("get_scene_info", limit="many")


def test_no_token_a_wrong_token_or_a_foreign_origin_runs_nothing(served, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    refusals = [
        post(served, code, Authorization=None),
        post(served, code, Authorization="Bearer wrong"),
        post(served, code, Authorization=TOKEN),
        post(served, code, Origin="https://example.test"),
        post(served, code, Host="example.test"),
    ]
    assert [response.status_code for response in refusals] == [401, 401, 401, 403, 421]
    assert not (tmp_path / "ran").exists()
    assert post(served, code).status_code == 200
    assert (tmp_path / "ran").exists()


def test_two_clients_interleave_while_a_third_stalls(served):
    def count(name, mode):
        with over_http(served.url, mode) as session:
            session.run(f"{name} = []")
            return [session.run(f"{name}.append({n}); print({name!r}, len({name}))") for n in range(100)]

    with socket.create_connection(("127.0.0.1", served.port)) as stalled, ThreadPoolExecutor() as threads:
        head = f"POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:{served.port}\r\nAuthorization: Bearer {TOKEN}\r\n"
        stalled.sendall(f"{head}Content-Type: application/json\r\nContent-Length: 500\r\n\r\n{{".encode())
        heard = dict(zip("ab", threads.map(count, "ab", ("auto", "legacy")), strict=True))
    assert heard == {name: [f"{name} {n}" for n in range(1, 101)] for name in "ab"}


@pytest.mark.slow
def test_what_would_spoil_a_server_is_said_at_once(served, home, tmp_path):
    def complaint(*arguments):
        return worldwright("serve", *arguments, status=2, env=environment(home)).stderr

    assert f"Port {served.port} is in use by another program" in complaint("--port", served.port)
    assert "missing.blend: no such file" in complaint("--port", 0, tmp_path / "missing.blend")
    (tmp_path / "text.blend").write_text("not a scene")
    assert "text.blend" in complaint("--stdio", tmp_path / "text.blend")
    assert "holds no tasks" in complaint("--port", 0, "--dataset", tmp_path)


@pytest.mark.slow
def test_the_relay_finds_the_blender_that_is_serving(tmp_path):
    with over_stdio(tmp_path, "--attach", mode="legacy") as relay:
        assert "look" in [tool.name for tool in relay.tools()]
        assert "No Blender is serving" in relay.fail("1")
        with serving(tmp_path) as first, over_http(first.url) as direct:
            direct.run("shared = 'one scene'")
            assert relay.value("shared") == "one scene"
            assert relay.call("get_viewport_screenshot", max_size=64).pictures
            assert "NameError" in relay.fail("absent")
            with serving(tmp_path, env={"WORLDWRIGHT_TOKEN": "another"}) as second:
                assert "Several Blenders are serving" in relay.fail("1")
                with over_stdio(tmp_path, "--port", second.port) as pointed:
                    assert "refused the token" in pointed.fail("1")


def test_a_token_is_made_once_and_kept_private(tmp_path):
    with serving(tmp_path, env={"WORLDWRIGHT_TOKEN": ""}) as served:
        stored = tmp_path / ".config/worldwright/token"
        assert stored.stat().st_mode & 0o077 == 0
        with over_http(served.url, token=stored.read_text()) as session:
            assert session.value("[name for name in __import__('os').environ if 'TOKEN' in name]") == []


def test_blenders_own_prints_never_reach_stdout(home, tmp_path, build):
    file = build("box('Box')", tmp_path / "mine.blend")
    noisy = "import os, sys; os.write(1, b'raw'); print('real', file=sys.__stdout__)"
    noisy += "; bpy.ops.wm.save_mainfile(); os.getpid()"
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"id": 2, "method": "tools/call", "params": {"name": "look", "arguments": {"size": 256}}},
        {"id": 3, "method": "tools/call", "params": {"name": "execute_blender_code", "arguments": {"code": noisy}}},
    ]
    command = [*COMMAND, "serve", "--stdio", str(file)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(home)) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")
            server.stdin.flush()
            answer = json.loads(server.stdout.readline())
            assert (answer["id"], answer["result"].get("isError", False)) == (message["id"], False)
        assert server.communicate(timeout=30)[0] == b""
    assert server.returncode == 0
    worker = int(answer["result"]["content"][0]["text"].partition("Value: ")[2].split()[0])
    wait_until(lambda: not is_running(worker))


def test_a_killed_server_leaves_no_blender_behind_even_in_a_long_call(home):
    with serving(home, "--patience", 1) as served, over_http(served.url) as session:
        worker = session.value("__import__('os').getpid()")
        assert "Running the script" in session.answer("execute_blender_code", code="import os; sum(range(10**12))").text
        served.process.kill()
        wait_until(lambda: not is_running(worker), 10)


@pytest.mark.slow
def test_memory_is_level_after_2000_calls_and_200_previews(home):
    def resident(pid):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 2**20

    def work(session, rounds):
        for number in range(rounds):
            for step in range(9):
                session.run(f"print({number}, {step}, len(bpy.data.objects))")
            session.run(f"bpy.data.objects['Cube'].location.x = {number} / 1000")
            session.call("get_viewport_screenshot", max_size=32)

    with serving(home) as served, over_http(served.url) as session:
        session.run(STAGE)
        processes = [served.process.pid, session.value("__import__('os').getpid()")]
        work(session, 35)  # until the undo stack is full
        before = list(map(resident, processes))
        work(session, 200)
        growth = [resident(pid) - earlier for pid, earlier in zip(processes, before, strict=True)]
    assert max(growth) < 25, growth
