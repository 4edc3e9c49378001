"""An asset world, edited by hand in a real window."""

STRIKE = "bpy.data.objects.remove(next(obj for obj in bpy.context.scene.objects if obj.name.startswith('crate')))"


def test_an_artist_searches_places_moves_and_deletes_and_is_scored(window):
    window.run("importlib.import_module(f'{PACKAGE}.judge.vwe.staging').PROFILES['draft'].__dict__['resolution'] = 32")
    window.press("worldwright.start_task", task_id="village_edit")
    window.settle()
    window.run("bpy.context.window_manager.worldwright_asset_search = '桦'")
    window.run("searching = ww.addon.assets.searching; searching.refresh(bpy.context)")
    window.settle()
    [(type_id, is_drawn)] = window.run("[(each.type_id, each.thumbnail.is_file()) for each in searching.found.assets]")
    assert is_drawn
    window.run("bpy.context.scene.cursor.location = 24.5, -23.5, 0")
    count = window.run("len(bpy.context.scene.objects)")
    for is_undone in (True, False):
        window.press("worldwright.place_asset", type_id=type_id)
        window.settle()
        if is_undone:
            window.run("bpy.ops.ed.undo()")
        assert window.run("len(bpy.context.scene.objects)") == count + (not is_undone)
    assert window.run("[obj.name[:5] for obj in bpy.context.selected_objects]") == ["birch"]
    window.run(STRIKE)
    window.run("bench = next(obj for obj in bpy.context.scene.objects if obj.name.startswith('bench'))")
    window.run("bench.location.y -= 3; bpy.context.view_layer.objects.active = bench")
    window.press("worldwright.evaluate")
    window.settle()
    assert window.run("ww.addon.results.shown.evaluation(bpy.context).result.score") == 100
    assert window.run("sorted(bpy.data.scenes['Scene'].objects.keys())") == ["Camera", "Cube", "Light"]
