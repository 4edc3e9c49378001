"""Judging Code4D: measured physics, and a model's three marks."""
