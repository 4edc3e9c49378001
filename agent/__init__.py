"""The embedded builder: a loop between a model and the workshop's tools, and the strategies that steer it."""
