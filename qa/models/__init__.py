from qa.models.questions import Origin, Priority, Question, QuestionChange, Status

__all__ = ["Origin", "Priority", "Question", "QuestionChange", "Status"]
