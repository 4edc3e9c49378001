#!/usr/bin/env bash
# The same on a Ray cluster, from its head:  verl_multi_node.sh NODES RL_DIR MODEL [more of verl's settings]
# Each node needs Worldwright, this folder, and the Blender and the assets at the paths that the variables name.
set -euo pipefail
nodes=$1 data=$2 model=$3
shift 3

passed=()
for name in BLENDER_BIN WORLDWRIGHT_ASSETS WORLDWRIGHT_DATASET WORLDWRIGHT_RENDER JUDGE_MODEL JUDGE_API_ENDPOINT; do
    if [ -n "${!name:-}" ]; then passed+=("+ray_kwargs.ray_init.runtime_env.env_vars.$name='${!name}'"); fi
done
RAY_ADDRESS=${RAY_ADDRESS:-auto} exec "$(dirname "$0")/verl_single_node.sh" "$data" "$model" \
    "trainer.nnodes=$nodes" "actor_rollout_ref.rollout.agent.num_workers=$((8 * nodes))" "${passed[@]}" "$@"
