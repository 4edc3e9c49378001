# For verl's own `tool_agent` loop, with worldwright.api.verl_reward as the reward function.
environment: &environment
  dataset: ${oc.env:WORLDWRIGHT_DATASET}
  assets: ${oc.env:WORLDWRIGHT_ASSETS,null}
  blender_bin: ${oc.env:BLENDER_BIN,null}
  render: ${oc.decode:${oc.env:WORLDWRIGHT_RENDER,true}}
tools:
  - { class_name: worldwright.api.VerlTool, config: { type: native, name: add, environment: *environment } }
  - { class_name: worldwright.api.VerlTool, config: { type: native, name: delete, environment: *environment } }
  - { class_name: worldwright.api.VerlTool, config: { type: native, name: rotation_and_translation, environment: *environment } }
  - { class_name: worldwright.api.VerlTool, config: { type: native, name: retrieve_assets, environment: *environment } }
