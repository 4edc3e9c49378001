"""GRPO that leaves unusable rollouts out. verl finds it as a plugin."""

from typing import Any

from verl.trainer.ppo.core_algos import compute_grpo_outcome_advantage, register_adv_est

UNUSABLE = -100.0
"""Upstream's mark."""
ESTIMATOR = "worldwright_grpo"


@register_adv_est(ESTIMATOR)  # type: ignore[untyped-decorator]
def grpo_without_the_unusable(
    token_level_rewards: Any, response_mask: Any, index: Any, config: Any = None, **_: Any
) -> tuple[Any, Any]:
    """They get no advantage, and move no other's. Nor does one that is left alone in its group get any."""
    is_usable = (token_level_rewards.sum(dim=-1) > UNUSABLE / 2).cpu().numpy()
    peers = {group: int(is_usable[index == group].sum()) for group in set(index)}
    chosen = [row for row, group in enumerate(index) if is_usable[row] and peers[group] > 1]
    advantages = token_level_rewards.new_zeros(token_level_rewards.shape)
    if chosen:
        advantages[chosen], _unused = compute_grpo_outcome_advantage(
            token_level_rewards[chosen],
            response_mask[chosen],
            index[chosen],
            norm_adv_by_std_in_grpo=config.get("norm_adv_by_std_in_grpo", True) if config else True,
        )
    return advantages, advantages
