"""Connecting a language model from the browser: the administrator's page, and each manager's consent."""
