"""Asks the OpenAI-compatible server that the user names, and no other."""

import os
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.server.access import is_loopback

try:
    import openai
except ImportError:
    raise UserError("suggest needs the openai client. Install it: pip install '.[llm]'") from None

KEY_VARIABLE = "RASA_NLG_LLM_KEY"
_TIMEOUT_SECONDS = 300
_RETRIES = 4


class Llm:
    def __init__(self, url: str, model: str | None, key: str | None, max_tokens: int | None = None) -> None:
        try:
            parts = urlsplit(url)
            is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_usable = False
        if not is_usable or "@" in url or not url.isprintable():
            raise UserError(f"--llm takes a URL like http://127.0.0.1:8080/v1. A key goes in {KEY_VARIABLE}.")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._base = f"{parts.scheme}://{parts.netloc}{path}"
        self._key = (key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):  # the client's error would quote it
            raise UserError(f"{KEY_VARIABLE} holds a character that no key has. Copy the key again.")
        self._headers: dict[str, Any] = {} if self._key else {"Authorization": openai.Omit()}
        self._limit = {"max_tokens": max_tokens} if max_tokens else {}
        with _without_openai_variables():
            self._client = openai.OpenAI(
                base_url=self._base,
                default_query=dict(parse_qsl(parts.query)),
                api_key=self._key or "unused",
                timeout=_TIMEOUT_SECONDS,
                max_retries=_RETRIES,
                # A redirect would take the text to another host, and so would a proxy for a local server.
                http_client=openai.DefaultHttpxClient(
                    follow_redirects=False,
                    trust_env=not is_loopback(parts.hostname or ""),
                    verify=ssl.create_default_context(),
                ),
            )
        self.model = model or self._only_model()

    def _only_model(self) -> str:
        with self._explaining():
            names = [each.id for each in self._client.models.list(extra_headers=self._headers).data or ()]
        if len(names) != 1:
            offer = (
                f"offers {', '.join(names[:8])}{', ...' * (len(names) > 8)}" if names else "lists no model"
            )
            raise UserError(f"{self._base} {offer}. Name one with --model.")
        return names[0]

    def complete(self, messages: Sequence[tuple[str, str]]) -> str | None:
        """The answer to (role, text) pairs. None where it is cut off, withheld or empty."""
        with self._explaining():
            answer = self._ask([{"role": role, "content": text} for role, text in messages])
            if error := getattr(answer, "error", None):  # some gateways send it with status 200
                raise self._refused("with an error", str(error))
            choice = next(iter(answer.choices), None)
            if not (choice and choice.message) or choice.finish_reason in ("length", "content_filter"):
                return None
            content = choice.message.content or ""
            if isinstance(content, list):  # a reasoning model's thoughts, then its text
                content = "".join(part["text"] for part in content if part.get("type") == "text")
            return content.strip() or None

    def _ask(self, chat: Any) -> Any:
        try:
            return self._client.chat.completions.create(
                model=self.model, messages=chat, extra_headers=self._headers, extra_body=self._limit
            )
        except openai.BadRequestError as error:
            # Most servers know only the limit's old name. Those that want the new one say so.
            if "max_tokens" not in self._limit or "max_completion_tokens" not in error.response.text:
                raise
            self._limit = {"max_completion_tokens": self._limit["max_tokens"]}
            return self._ask(chat)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (openai.AuthenticationError, openai.PermissionDeniedError) as error:  # it may quote the key
            raise UserError(
                f"{self._base} answered {error.status_code}. Put a valid key in {KEY_VARIABLE}."
            ) from None
        except openai.APIStatusError as error:
            raise self._refused(str(error.status_code), error.response.text) from None
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            raise UserError(f"cannot reach {self._base} ({cause}). Start it, or check the URL.") from None
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            # The client does not check an answer's shape.
            raise UserError(
                f"{self._base} does not answer as an OpenAI-compatible server does. Check the URL."
            ) from None

    def _refused(self, how: str, body: str) -> UserError:
        said = " ".join((body.replace(self._key, "***") if self._key else body).split())
        fix = "Run the same command later." if how in ("429", "503") else "Check the URL and --model."
        return UserError(f"{self._base} answered {how}: {said[:200]} {fix}")


@contextmanager
def _without_openai_variables() -> Iterator[None]:
    """The client takes keys, headers and more from them, and has no switch to stop that."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
