"""The settings of one row of `llm`; docs/guides/language-models.md explains them."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from regbench.systems.base import Settings

OPENAI_KEY_VARIABLE = "OPENAI_API_KEY"
Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Limits(Settings, frozen=True, kw_only=True):
    requests: Count | None = None
    tokens: Count | None = None

    def exceeded_by(self, requests: int, tokens: int) -> str:
        """Name the limit that these amounts exceed, or return an empty string."""
        if self.requests is not None and requests > self.requests:
            return f"{self.requests:,} requests"
        if self.tokens is not None and tokens > self.tokens:
            return f"{self.tokens:,} tokens"
        return ""


class LlmSettings(Settings, frozen=True, kw_only=True):
    # No default address, so that no text goes to a server that the user did not name.
    base_url: str = ""
    model: str = ""
    api_key_env: str | None = "auto"
    title: str = ""
    prompt: str | None = None
    examples: Count = 4
    seed: Count = 1
    passage_slots: Annotated[int, Meta(ge=1, le=100)] = 20
    passage_words: Positive = 400
    context_words: Count = 100
    structured: bool | Literal["auto"] = "auto"
    temperature: Annotated[float, Meta(ge=0)] | None = 0.0
    answer_tokens: Positive | None = None
    answer_tokens_as: Literal["max_completion_tokens", "max_tokens"] = "max_completion_tokens"
    parameters: dict[str, Any] = {}
    retries: Annotated[int, Meta(ge=0, le=10)] = 2
    score_filtered: bool = False
    check_usage: bool = True
    concurrency: Annotated[int, Meta(ge=1, le=256)] = 4
    timeout: Annotated[float, Meta(gt=0)] = 300.0
    budget: Limits = Limits()
    limit: Positive | None = None
    cache: str = "answers"
