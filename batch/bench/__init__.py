"""Measuring Worldwright itself, beside what it would replace."""
