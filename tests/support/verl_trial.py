"""Run in a Python that has verl: everything of ours that it loads, with a scripted policy in place of its server."""

import asyncio
import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import datasets
import hydra
import numpy as np
import torch
import transformers
import trl
import verl
from omegaconf import OmegaConf
from verl.experimental.agent_loop.agent_loop import DictConfigWrap, ToolListWrap
from verl.experimental.agent_loop.tool_agent_loop import ToolAgentLoop
from verl.tools.tool_registry import load_all_tools
from verl.trainer.ppo.core_algos import get_adv_estimator_fn
from verl.trainer.ppo.reward import get_custom_reward_fn
from verl.utils.dataset.multiturn_sft_dataset import MultiTurnSFTDataset
from verl.utils.dataset.rl_dataset import RLHFDataset
from verl.workers.rollout.replica import TokenOutput

EXAMPLES, FOLDER = Path(__file__).parents[2] / "examples/training", Path(sys.argv[1])


def settings_of(recipe, *arguments):
    """What verl makes of the words that a recipe would start it with."""
    (echo := FOLDER / "python").write_text('#!/bin/sh\nshift 2; printf "%s\\n" "$@"\n')
    echo.chmod(0o755)
    variables = os.environ | {"PATH": f"{FOLDER}:{os.environ['PATH']}"}
    words = subprocess.check_output([EXAMPLES / recipe, *arguments, "a folder", "model"], env=variables, text=True)
    with hydra.initialize_config_dir(str(Path(verl.__file__).parent / "trainer/config"), version_base=None):
        return hydra.compose("ppo_trainer", words.splitlines())


def eyes():
    """Qwen's real processor, around a small tokenizer."""
    names = ["<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
    (tokenizer := words()).add_tokens(names, special_tokens=True)
    tokenizer.chat_template = trl.chat_template_utils.qwen3_vl_chat_template
    parts = transformers.Qwen2VLImageProcessor(), tokenizer, transformers.Qwen2VLVideoProcessor()
    return transformers.Qwen2VLProcessor(*parts, chat_template=tokenizer.chat_template)


def words():
    tokenizer = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.chat_template = trl.chat_template_utils.qwen2_5_chat_template
    return tokenizer


class Policy:
    def __init__(self, tokenizer, row, solves):
        calls = json.loads(row["extra_info"]["user_query"])["intended_calls"]
        turns = ["\n".join(f"<tool_call>\n{json.dumps(each)}\n</tool_call>" for each in calls)] * solves + ["Done."]
        self.turns = [[*tokenizer.encode(each), tokenizer.eos_token_id] for each in turns]
        self._left = iter(self.turns)

    async def generate(self, **_):
        return TokenOutput(token_ids=(said := next(self._left)), log_probs=[-1.0] * len(said))


async def roll_out(make, tokenizer, processor, row, solves):
    policy = Policy(tokenizer, row, solves)
    given = {"trainer_config": DictConfigWrap(config), "data_config": DictConfigWrap(config.data)}
    loop = make(server_manager=policy, tokenizer=tokenizer, processor=processor, dataset_cls=RLHFDataset, **given)
    output = await loop.run({}, **row)
    output.as_dict()
    own = [token for token, is_own in zip(output.response_ids, output.response_mask, strict=True) if is_own]
    return output, own == [token for turn in policy.turns for token in turn]


def ours(**given):
    [entry] = OmegaConf.load(config.actor_rollout_ref.rollout.agent.agent_loop_config_path)
    entry.environment.update(resolution=64, samples=1)
    return hydra.utils.instantiate(config=entry, **given)


def theirs(**given):
    return ToolAgentLoop(tools=ToolListWrap(load_all_tools(str(EXAMPLES / "verl_tools.yaml"), None)), **given)


def reward(row, output, **more):
    told = {"data_source": "", "solution_str": "Done.", "ground_truth": ""}
    return get_custom_reward_fn(config)(**told, extra_info=row["extra_info"] | output.extra_fields, **more)["score"]


async def main():
    found = {"has bpy": bool(importlib.util.find_spec("bpy"))}
    found["nodes"] = [each.trainer.nnodes for each in (config, settings_of("verl_multi_node.sh", "2"))]
    for name, processor in {"seeing": eyes(), "blind": None}.items():
        os.environ["WORLDWRIGHT_RENDER"] = str(bool(processor))
        tokenizer = processor.tokenizer if processor else words()
        sft, rl = (str(FOLDER / name / kind / "train.parquet") for kind in ("sft", "rl"))
        rows = RLHFDataset(rl, tokenizer, config.data, processor)
        lessons = MultiTurnSFTDataset(sft, tokenizer, OmegaConf.create({"max_length": 9000}), processor)
        done = await asyncio.gather(*(roll_out(ours, tokenizer, processor, rows[n], 1 - n % 2) for n in range(4)))
        assert all(reward(rows[n], output) == output.reward_score for n, (output, _) in enumerate(done))
        found[name] = {
            "sft": [
                len(datasets.Dataset.from_parquet(sft)),
                sum(bool(lessons[n]["loss_mask"].any()) for n in range(4)),
            ],
            "rl": len(rows),
            "rewards": [output.reward_score for output, _ in done],
            "images": [len(output.multi_modal_data.get("images", ())) for output, _ in done],
            "learns its own": all(is_own for _, is_own in done),
        }
    outputs = [(await roll_out(theirs, tokenizer, None, rows[0], solves))[0] for solves in (1, 0)]
    found["tool_agent"] = [reward(rows[0], each, environment={"render": False}) for each in outputs]
    os.environ |= {"WORLDWRIGHT_RENDER": "true", "BLENDER_BIN": str(FOLDER / "python")}
    found["spoilt"] = (await roll_out(ours, tokenizer, None, rows[0], 1))[0].reward_score
    rewards, groups = torch.tensor([[1.0], [0], [-100], [1], [-100]]), np.array(list("aaabb"))
    advantages, _ = estimator(token_level_rewards=rewards, response_mask=torch.ones(5, 1), index=groups)
    print(json.dumps(found | {"advantages": [round(each, 2) for each in advantages.flatten().tolist()]}))


config = settings_of("verl_single_node.sh")
estimator = get_adv_estimator_fn(config.algorithm.adv_estimator)
asyncio.run(main())
