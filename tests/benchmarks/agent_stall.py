"""How the window fares while the agent's provider stalls. It needs Xvfb and WORLDWRIGHT_TEST_BLENDER."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.panel import open_window
from support.processes import wait_until
from support.providers import KEY, Stall, provider_server
from support.windows import virtual_screen

STALL_SECONDS, STOPS = 60, 5
WATCH = """
import time
drawn = []
ww.addon.agent.panels.WORLDWRIGHT_PT_agent.append(lambda *_: drawn.append(time.monotonic()))
bpy.app.timers.register(lambda: session.redraw() or 0.02)
"""
LONGEST_GAP = "max(later - earlier for earlier, later in zip(drawn, drawn[1:]))"


def longest_gap(window, wait):
    window.run("drawn.clear()")
    wait()
    return window.run(LONGEST_GAP)


with (
    tempfile.TemporaryDirectory() as home,
    virtual_screen() as display,
    provider_server(lambda _: Stall(2 * STALL_SECONDS)) as provider,
    open_window(Path(home), display) as window,
):
    window.open_sidebar()
    window.run("model = ww.addon.preferences.preferences().agent")
    window.run(f"model.provider, model.model, model.endpoint = 'anthropic', 'm', {provider.url!r}")
    window.run(f"bpy.ops.worldwright.set_key(slot='agent', key={KEY!r})")
    window.run(WATCH)
    idle = longest_gap(window, lambda: time.sleep(10))
    window.run("drawn.clear()")
    window.press("worldwright.agent_send", prompt="A stool.")
    wait_until(lambda: provider.seen)
    starting, stalled = window.run(LONGEST_GAP), longest_gap(window, lambda: time.sleep(STALL_SECONDS))
    stops = []
    for number in range(STOPS):
        wait_until(lambda number=number: len(provider.seen) > number)
        began = time.monotonic()
        window.press("worldwright.agent_stop")
        window.wait_until("not session.activities()")
        stops.append(time.monotonic() - began)
        window.press("worldwright.agent_continue")
print(f"Longest gap between redraws: idle {idle:.2f} s, starting {starting:.2f} s, stalled {stalled:.2f} s")
print(
    f"Stalled over idle: {stalled / idle:.1f}. Stop: median {statistics.median(stops):.2f} s, most {max(stops):.2f} s"
)
