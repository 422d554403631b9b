from tests.offboarding.interview.conftest import talk

__all__ = ["talk"]
