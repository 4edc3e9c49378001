"""Answers to questions about single objects, without measuring the whole scene."""
