"""Our agent loop, which takes a whole turn's calls at once and answers with one message."""

from typing import Any
from uuid import uuid4

from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput
from verl.utils.profiler import simple_timer

from ....common.errors import InputError
from ..dialogue import in_parts
from ..episode import Episode
from .estimator import ESTIMATOR
from .shared import aside, begin, result_of


class VerlAgentLoop(AgentLoopBase):  # type: ignore[misc]
    """A rollout of one row. Its `environment` holds the keywords of `Environment`."""

    def __init__(self, *arguments: Any, environment: Any = None, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._options = environment
        if (estimator := self.config.algorithm.adv_estimator) != ESTIMATOR:
            raise InputError(
                f"{estimator} would learn from unusable rollouts. Set algorithm.adv_estimator={ESTIMATOR}."
            )

    async def run(self, sampling_params: dict[str, Any], **row: Any) -> Any:
        episode = await aside(begin, self._options, row["extra_info"])
        try:
            return await self._play(episode, sampling_params)
        finally:
            await aside(episode.close)

    async def _play(self, episode: Episode, sampling: dict[str, Any]) -> Any:
        messages = list(map(in_parts, episode.messages)) or [{"role": "user", "content": "This rollout is unusable."}]
        images = list(episode.last.images)
        self._assert_mm_supported(bool(images))
        tokens = await self.ct_build_initial_tokens(messages, tools=episode.tools, images=images or None)
        mask, odds, times, extra = list[int](), None, dict[str, Any](), dict[str, Any]()
        room, request = self.rollout_config.response_length, uuid4().hex
        while not episode.last.done and len(mask) < room:
            with simple_timer("generate_sequences", times):
                said = await self.server_manager.generate(
                    request_id=request, prompt_ids=tokens, sampling_params=sampling, image_data=images or None
                )
            extra = said.extra_fields | {key: extra[key] for key in extra if key == "min_global_steps"}
            ids, new_odds = said.token_ids[: room - len(mask)], said.log_probs and said.log_probs[: room - len(mask)]
            merged, mask, odds = await self.ct_merge_assistant_token(
                tokens, ids, mask, (odds or []) if new_odds else None, assistant_logprobs=new_odds or None
            )
            tokens, words = merged.token_ids, self.tokenizer.decode(ids).removesuffix(self.tokenizer.eos_token)
            with simple_timer("tool_calls", times):
                step = await aside(episode.step, words)
            if step.done:
                break
            before, messages = [*messages, in_parts(episode.messages[-2])], list(map(in_parts, episode.messages))
            self._assert_mm_supported(bool(step.images))
            merged, longer, more_odds = await self.ct_merge_context_msg(
                before, messages, tokens, mask, odds, tools=episode.tools
            )
            if len(longer) >= room:
                break
            tokens, mask, odds, images = merged.token_ids, longer, more_odds, [*images, *step.images]
        result = await aside(result_of, episode)
        if not mask:  # it was spoilt before the model spoke, and verl needs a token
            tokens, mask = [*tokens, self.tokenizer.eos_token_id], [0]
            odds = [0.0] if self.rollout_config.calculate_log_probs else None
        return AgentLoopOutput(
            prompt_ids=tokens[: -len(mask)],
            response_ids=tokens[-len(mask) :],
            response_mask=mask,
            response_logprobs=odds,
            multi_modal_data={"images": images} if images else {},
            mm_processor_kwargs=self.mm_processor_kwargs,
            reward_score=result["score"],
            num_turns=len(episode.messages[1:]),
            metrics=times,
            extra_fields=extra | {"verify_result": result, "reward_extra_info": result},
        )
