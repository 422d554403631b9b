"""Answers a question from what a member may see, with checked quotes, or says that it is not recorded."""

from qa.ask.answering.service import MAX_QUESTION, answer_question, clean_question
from qa.ask.answering.types import MAX_ANSWER, Answer, Exchange, Form, Outcome, Working

__all__ = [
    "MAX_ANSWER",
    "MAX_QUESTION",
    "Answer",
    "Exchange",
    "Form",
    "Outcome",
    "Working",
    "answer_question",
    "clean_question",
]
