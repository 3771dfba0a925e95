"""Why a model gave no answer."""

from catchup.errors import CatchUpError
from catchup.records import Notice

UNREACHABLE = "The model cannot be reached. Check that it is running and that its address is right."
TOO_SLOW = "The model did not answer in time. Choose a smaller model, or raise llm.timeout."
BAD_KEY = "The model's service refused the API key. Enter the key again."
NO_CREDIT = "The model's service says that the account is out of credit."
UNKNOWN_MODEL = "The model's service does not know this model or address. Check both."
RATE_LIMITED = "The model's service is limiting requests. CatchUp will try again by itself."
FAILED = "The model's service answered with an error. CatchUp will try again by itself."
BUDGET_SPENT = "Today's token budget is used up. The built-in engine carries on until tomorrow."


class ModelUnavailable(CatchUpError):
    """No model for now: the built-in engine carries on."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(f"{message} ({detail})" if detail else message)
        self.message = message
        self.detail = detail

    def notice(self, key: str) -> Notice:
        return Notice(key, self.message, self.detail)


class Interrupted(ModelUnavailable):
    """The caller no longer wants the answer."""

    def __init__(self) -> None:
        super().__init__("The call to the model was stopped.")


class Rejected(ModelUnavailable):
    """The service is up, and will not take this request as it stands."""
