# verl's agent loops. `environment` takes the keywords of worldwright.api.Environment.
- name: worldwright
  _target_: worldwright.api.VerlAgentLoop
  environment:
    dataset: ${oc.env:WORLDWRIGHT_DATASET,null} # rows of asset worlds hold their own cases
    assets: ${oc.env:WORLDWRIGHT_ASSETS,null}
    blender_bin: ${oc.env:BLENDER_BIN,null}
    render: ${oc.decode:${oc.env:WORLDWRIGHT_RENDER,true}}
    workers: 2 # for each of verl's agent loop workers
    profile: draft
    discount: true
