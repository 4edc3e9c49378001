"""Asking again, a bounded number of times, when an answer cannot be used."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from .errors import UnusableAnswerError
from .messages import Answer, Request
from .model import Ask

ATTEMPTS = 3
T = TypeVar("T")


def insist(ask: Ask, request: Callable[[str], Request], read: Callable[[Answer], T], attempts: int = ATTEMPTS) -> T:
    """`request` is given the complaint that `read` raised about the answer before, or at first an empty string.

    Replayed answers use up no attempt. So a later run retraces an earlier one for nothing, and then carries on.
    """
    complaint = ""
    for number in itertools.count():
        asked = request(complaint)
        answer = ask(replace(asked, take=f"{asked.take}/{number}"))
        try:
            return read(answer)
        except UnusableAnswerError as error:
            complaint, attempts = str(error), attempts - (not answer.is_replayed)
            if attempts <= 0:
                break
    raise UnusableAnswerError(complaint)
