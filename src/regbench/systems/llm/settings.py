"""The settings of one row of `llm`."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from regbench.systems.base import Settings

OPENAI_KEY_VARIABLE = "OPENAI_API_KEY"
Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Limits(Settings, frozen=True, kw_only=True):
    # The most requests, retries and failures included.
    requests: Count | None = None
    # The most tokens, in and out.
    tokens: Count | None = None

    def exceeded_by(self, requests: int, tokens: int) -> str:
        """Name the limit that these amounts exceed, or return an empty string."""
        if self.requests is not None and requests > self.requests:
            return f"{self.requests:,} requests"
        if self.tokens is not None and tokens > self.tokens:
            return f"{self.tokens:,} tokens"
        return ""


class LlmSettings(Settings, frozen=True, kw_only=True):
    # The address of an OpenAI-compatible server. There is no default, so that no text goes to a
    # server that you did not name.
    base_url: str = ""
    # The server's name for the model.
    model: str = ""
    # The environment variable that holds the key, or `null` for none. `auto` sends
    # `OPENAI_API_KEY`, `OPENAI_ORG_ID` and `OPENAI_PROJECT_ID` to OpenAI's own servers, and no key
    # to any other.
    api_key_env: str | None = "auto"
    # Its name in the tables; by default the row's name. It cannot be set for one corpus.
    title: str = ""
    # A prompt file of your own.
    prompt: str | None = None
    # The number of solved passages from train that precede each question.
    examples: Count = 4
    # The seed that draws the examples. A row runs once, whatever the top-level `seeds`.
    seed: Count = 1
    # The most gaps in one request.
    passage_slots: Annotated[int, Meta(ge=1, le=100)] = 20
    # The most words that those gaps span.
    passage_words: Positive = 400
    # The words before and after a passage that are shown too, with labels in their slots.
    context_words: Count = 100
    # Whether a request carries a JSON schema. `auto` sends one until the server refuses it.
    structured: bool | Literal["auto"] = "auto"
    # The temperature. `null` sends none, which some reasoning models require.
    temperature: Annotated[float, Meta(ge=0)] | None = 0.0
    # The most tokens in a reply; by default it grows with the gaps. A reasoning model needs several
    # thousand.
    answer_tokens: Positive | None = None
    # The field that carries that limit. A server that ignores the first, as Ollama does, gets the
    # second once a reply shows this.
    answer_tokens_as: Literal["max_completion_tokens", "max_tokens"] = "max_completion_tokens"
    # Further fields of the request, such as `{reasoning_effort: low}`.
    parameters: dict[str, Any] = {}
    # How often to ask again after an unusable answer.
    retries: Annotated[int, Meta(ge=0, le=10)] = 2
    # Whether a passage that a content filter blocks is scored as the model's refusal. Otherwise it
    # stops the row.
    score_filtered: bool = False
    # Whether to stop when the server reports too few prompt tokens, which shows that it cut the
    # prompt.
    check_usage: bool = True
    # The most requests at one time. Jobs with the same cache and server take turns.
    concurrency: Annotated[int, Meta(ge=1, le=256)] = 4
    # The seconds to wait for a reply.
    timeout: Annotated[float, Meta(gt=0)] = 300.0
    # The most that the row may spend in one run, over all its corpora and folds. The next run may
    # spend it again.
    budget: Limits = Limits()
    # Makes the row a trial on so many texts, with a table of its own. A higher limit reuses the
    # answers.
    limit: Positive | None = None
    # The folder of the cache. If a server puts another model behind the same name, give the row
    # another.
    cache: str = "answers"
