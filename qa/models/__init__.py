from qa.models.imports import SheetImport
from qa.models.questions import Origin, Priority, Question, QuestionChange, Status
from qa.models.suggestions import Suggestion

__all__ = ["Origin", "Priority", "Question", "QuestionChange", "SheetImport", "Status", "Suggestion"]
