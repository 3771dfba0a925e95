"""Trying a model before it is saved."""

from typing import TYPE_CHECKING

from catchup.models import errors
from catchup.models.chat import endpoint_of
from catchup.models.completions import Completions
from catchup.models.endpoint import Endpoint
from catchup.settings.schema import LLM

if TYPE_CHECKING:
    import openai

TOKENS_A_SUMMARY = 900
TOKENS_A_POST = 12_000


def list_models(base_url: str, api_key: str | None) -> list[str]:
    endpoint = Endpoint(base_url, api_key)

    async def names(client: "openai.AsyncOpenAI") -> list[str]:
        page = await client.models.with_raw_response.list()
        match page.http_response.json():
            case {"data": list(models)} | list(models):
                return sorted(str(model["id"]) for model in models if isinstance(model, dict) and "id" in model)
        raise endpoint.failure(errors.UNKNOWN_MODEL, "no list of models at this address")

    return endpoint.call(names)


def try_model(llm: LLM) -> float:
    """The seconds that a short answer takes."""
    completions = Completions(endpoint_of(llm))
    completion = completions.complete(llm.model, "Answer with one short sentence: are you ready?", 40)
    if not completion.text:
        raise completions.endpoint.failure(errors.FAILED, "the model gave an empty answer")
    return completion.seconds


def daily_estimate(articles_a_day: float) -> int:
    """Tokens for a summary of each article, and one post."""
    return round(articles_a_day * TOKENS_A_SUMMARY + TOKENS_A_POST)
