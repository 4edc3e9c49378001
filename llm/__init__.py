"""How to ask a model: one interface over the Messages, Responses and Chat Completions APIs."""
