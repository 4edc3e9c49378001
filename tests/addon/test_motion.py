"""Baking and checking motion from the panel."""

SCENE = """
bpy.context.scene.frame_end = 30
cube = bpy.data.objects['Cube']; cube.location.z = 4
bpy.ops.rigidbody.object_add()
bpy.ops.mesh.primitive_plane_add(size=9)
"""


def test_a_bake_is_checked_and_a_click_goes_to_the_fault(window):
    window.run(SCENE)
    window.press("worldwright.bake")
    window.settle()
    assert window.run("bpy.context.scene.rigidbody_world.point_cache.is_baked, bpy.context.scene.frame_current") == (
        True,
        1,
    )
    findings = "ww.addon.motion._reports[bpy.context.scene.session_uid].findings"
    [(frame, name)] = window.run(f"[(each.frame, each.object) for each in {findings} if each.check == 'tunnelling']")
    window.press("worldwright.go_to_frame", frame=frame, name=name)
    assert window.run("bpy.context.object.name, -0.6 < bpy.context.object.matrix_world.translation.z < 0") == (
        "Cube",
        True,
    )
