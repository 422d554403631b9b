from qa.admin import questions, suggestions

__all__ = ["questions", "suggestions"]
