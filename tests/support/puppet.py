"""Runs inside the Blender of `panel.open_window`, and does what the test sends."""

import ast
import faulthandler
import importlib
import os
import sys
import traceback
from multiprocessing.connection import Listener
from pathlib import Path

import bpy

PACKAGE = "bl_ext.user_default.worldwright"


def enable_checkout(checkout):
    sys.path.insert(0, str(checkout / ".deps" / "python{}.{}".format(*sys.version_info)))
    repository = Path(bpy.utils.user_resource("EXTENSIONS", path="user_default", create=True))
    if not (repository / "worldwright").exists():
        (repository / "worldwright").symlink_to(checkout)
    importlib.invalidate_caches()
    bpy.ops.preferences.addon_enable(module=PACKAGE)


def viewport():
    return next(area for area in bpy.data.window_managers[0].windows[0].screen.areas if area.type == "VIEW_3D")


def region(kind):
    return next(each for each in viewport().regions if each.type == kind)


def rectangle(kind):
    """On the screen, from the top left."""
    window, part = bpy.data.window_managers[0].windows[0], region(kind)
    return part.x, window.height - part.y - part.height, part.width, part.height


def choose_tab():
    try:
        region("UI").active_panel_category = "Worldwright"
    except (AttributeError, TypeError):  # until the sidebar has been drawn once
        return False
    return True


def redraw():
    viewport().tag_redraw()


def obey(code):
    body = ast.parse(code).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
    exec(compile(ast.Module(body, []), "<test>", "exec"), globals())
    return eval(compile(ast.Expression(last), "<test>", "eval"), globals())


def listen():
    if connection.poll():
        code = connection.recv()
        try:
            if "bpy.ops.worldwright." in code or "bpy.ops.view3d." in code:
                with bpy.context.temp_override(area=viewport(), region=region("UI")):
                    connection.send((None, repr(obey(code))))
            else:
                connection.send((None, repr(obey(code))))
        except Exception:  # noqa: BLE001 - the test reports it
            connection.send((traceback.format_exc(), None))
    return 0.02


faulthandler.enable()
bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"  # software OpenGL draws several times as fast without
bpy.context.preferences.system.use_overlay_smooth_wire = False
bpy.context.preferences.filepaths.file_preview_type = "NONE"
if os.environ["PUPPET_CHECKOUT"]:
    enable_checkout(Path(os.environ["PUPPET_CHECKOUT"]))
ww = importlib.import_module(PACKAGE)
session = importlib.import_module(f"{PACKAGE}.addon.session")
with Listener(f"\0{os.environ['PUPPET_ADDRESS']}", authkey=b"puppet") as listener:
    print("puppet is ready", flush=True)
    connection = listener.accept()
bpy.app.timers.register(listen, persistent=True)
