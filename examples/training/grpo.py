"""Train a text model with TRL's GRPO, on rollouts in Worldwright's environment.

python grpo.py --dataset DIR_OR_PARQUET --model_name_or_path SFT_DIR --output_dir DIR [any flag of TRL's GRPOConfig]
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import torch
import trl
from datasets import Dataset
from trl.models import unwrap_model_for_generation
from worldwright import api

parser = trl.TrlParser((trl.GRPOConfig, trl.ModelConfig))
for flag in ("--dataset", "--assets", "--judge_model", "--blender_bin"):
    parser.add_argument(flag)
parser.add_argument("--reward", default="score")
parser.add_argument("--strategy", default="default")
parser.add_argument("--max_turns", type=int)
parser.add_argument("--discount", action="store_true")
config, model, options = parser.parse_args_and_config()


@dataclass
class Rollout:
    episode: api.Episode
    prompt: list[int]
    tokens: list[int] = field(default_factory=list)
    mask: list[int] = field(default_factory=list)
    """1 for the model's own tokens, which alone are learnt from."""


def chat(episode: api.Episode, tokenizer: Any) -> str:
    return tokenizer.apply_chat_template(episode.messages, episode.tools, add_generation_prompt=True, tokenize=False)


def take_turn(rollout: Rollout, said: list[int], tokenizer: Any) -> None:
    episode, end = rollout.episode, tokenizer.eos_token_id
    said = said[: said.index(end) + 1] if end in said else said
    rollout.tokens += said
    rollout.mask += [1] * len(said)
    if not episode.step(tokenizer.decode(said).removesuffix(tokenizer.eos_token)).done:
        # What follows the end of the model's turn. Its own tokens stay as they were sampled.
        following = tokenizer.eos_token.join(chat(episode, tokenizer).split(tokenizer.eos_token)[-2:])
        told = tokenizer.encode(following, add_special_tokens=False)
        if said[-1] != end or len(rollout.tokens) + len(told) >= config.max_completion_length:
            episode.step([])
        else:
            rollout.tokens += told
            rollout.mask += [0] * len(told)


def roll_out(task_ids: list[str], trainer: trl.GRPOTrainer) -> dict[str, Any]:
    tokenizer = trainer.processing_class
    with ThreadPoolExecutor(len(task_ids)) as threads:
        episodes = list(threads.map(environment.reset, task_ids))
        if spoilt := next((each.last.fault for each in episodes if each.last.fault), None):
            raise SystemExit(spoilt)
        rollouts = [
            Rollout(each, tokenizer.encode(chat(each, tokenizer), add_special_tokens=False)) for each in episodes
        ]
        while going := [each for each in rollouts if not each.episode.last.done]:
            batch = tokenizer.pad({"input_ids": [each.prompt + each.tokens for each in going]}, padding_side="left")
            inputs = {name: torch.tensor(rows, device=trainer.accelerator.device) for name, rows in batch.items()}
            with unwrap_model_for_generation(trainer.model_wrapped, trainer.accelerator) as policy, torch.no_grad():
                output = policy.generate(**inputs, generation_config=trainer.generation_config)
            said = output[:, inputs["input_ids"].shape[1] :].tolist()
            list(threads.map(take_turn, going, said, [tokenizer] * len(going)))
    return {
        "prompt_ids": [each.prompt for each in rollouts],
        "completion_ids": [each.tokens for each in rollouts],
        "env_mask": [each.mask for each in rollouts],
        "logprobs": None,
        "earned": [each.last.reward for each in episodes],
    }


def worldwright(earned: list[float | None], **_: Any) -> list[float | None]:
    """TRL leaves a None, which is an unusable rollout, out of its group."""
    return earned


with api.Environment(render=False, **vars(options)) as environment:
    tasks = Dataset.from_dict({"prompt": environment.task_ids})
    grpo = trl.GRPOTrainer(
        model.model_name_or_path,
        worldwright,
        config,
        tasks,
        rollout_func=roll_out,
        peft_config=trl.get_peft_config(model),
    )
    grpo.train()
    grpo.save_model()
    grpo.save_state()
