#!/usr/bin/env bash
# GRPO with verl on one machine:  verl_single_node.sh RL_DIR MODEL [more of verl's settings]
# RL_DIR is the output of `worldwright export rl`. Set BLENDER_BIN to a Blender, or to a Python that has bpy.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
data=$1 model=$2
shift 2

exec python -m verl.trainer.main_ppo \
    algorithm.adv_estimator=worldwright_grpo \
    "data.train_files='$data/train.parquet'" "data.val_files='$data/val.parquet'" \
    data.train_batch_size=32 data.max_prompt_length=28000 data.max_response_length=98304 \
    "actor_rollout_ref.model.path='$model'" \
    actor_rollout_ref.actor.optim.lr=1e-6 \
    actor_rollout_ref.actor.ppo_mini_batch_size=32 \
    actor_rollout_ref.actor.ppo_micro_batch_size_per_gpu=1 \
    actor_rollout_ref.rollout.log_prob_micro_batch_size_per_gpu=1 \
    actor_rollout_ref.rollout.name=vllm \
    actor_rollout_ref.rollout.n=8 \
    actor_rollout_ref.rollout.agent.default_agent_loop=worldwright \
    "actor_rollout_ref.rollout.agent.agent_loop_config_path='$here/verl_loop.yaml'" \
    reward.custom_reward_function.path=pkg://worldwright.api reward.custom_reward_function.name=verl_reward \
    trainer.n_gpus_per_node=8 trainer.nnodes=1 trainer.logger=console \
    trainer.project_name=worldwright trainer.experiment_name=grpo trainer.save_freq=20 trainer.test_freq=20 \
    "$@"
