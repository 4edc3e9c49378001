"""Fine-tune a text model with TRL on the output of `worldwright export sft --no-images`.

python sft.py --data DIR --model_name_or_path NAME --output_dir DIR [any flag of TRL's SFTConfig]
"""

import json
from pathlib import Path

import trl
from datasets import Dataset
from transformers import AutoTokenizer
from worldwright import api

parser = trl.TrlParser((trl.SFTConfig, trl.ModelConfig))
parser.add_argument("--data", type=Path, required=True)
parser.set_defaults(assistant_only_loss=True, max_length=32768)
config, model, options = parser.parse_args_and_config()


def load(path: Path) -> Dataset | None:
    rows = list(api.read_sft(path)) if path.is_file() else []
    if any(row["images"] for row in rows):
        parser.error(f"{path} has pictures. Export it with --no-images.")
    return Dataset.from_list([{"messages": r["messages"], "tools": json.dumps(r["tools"])} for r in rows]) or None


tokenizer = AutoTokenizer.from_pretrained(model.model_name_or_path)
if "tool_call" not in (tokenizer.chat_template or ""):  # a small model may know ChatML, but no tools
    tokenizer.chat_template = trl.chat_template_utils.qwen2_5_chat_template
trainer = trl.SFTTrainer(
    model.model_name_or_path,
    config,
    train_dataset=load(options.data / "train.parquet"),
    eval_dataset=load(options.data / "val.parquet"),
    processing_class=tokenizer,
    peft_config=trl.get_peft_config(model),
)
before = trainer.evaluate() if trainer.eval_dataset else {}
trainer.train()
after = trainer.evaluate() if trainer.eval_dataset else {}
trainer.save_model()
trainer.save_state()
print(f"Loss on the held-out worlds: {before.get('eval_loss')} before, and {after.get('eval_loss')} after.")
