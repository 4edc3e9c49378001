"""Checks: a declarative way to say what a criterion measures. docs/checks.md is their manual."""
