"""A client for the chat API of any OpenAI-compatible server."""

import json
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

from rasa_neural_nlg.errors import UserError

KEY_VARIABLE = "RASA_NLG_LLM_KEY"
_TIMEOUT_SECONDS = 300
_PAUSES = (1, 5, 20)
_BUSY = (429, 502, 503, 529)


class Llm:
    def __init__(self, url: str, model: str | None, key: str | None) -> None:
        try:
            parts = urlsplit(url)
            is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_usable = False
        if not is_usable or "@" in url:
            raise UserError(f"--llm takes a URL like http://127.0.0.1:8080/v1. A key goes in {KEY_VARIABLE}.")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._base, self._query = f"{parts.scheme}://{parts.netloc}{path}", parts.query
        self._key = (key or "").strip()
        self.model = model or self._only_model()

    def _only_model(self) -> str:
        listed = self._request("models", None).get("data")
        names = [str(each.get("id")) for each in listed or () if isinstance(each, dict)]
        if len(names) != 1:
            offer = (
                f"offers {', '.join(names[:8])}{', ...' * (len(names) > 8)}" if names else "lists no model"
            )
            raise UserError(f"{self._base} {offer}. Name one with --model.")
        return names[0]

    def complete(self, messages: Sequence[tuple[str, str]], longest: int, seed: int) -> str | None:
        """The answer to (role, text) pairs. None where it is cut off or empty."""
        chat = [{"role": role, "content": text} for role, text in messages]
        body = {"model": self.model, "messages": chat, "seed": seed, "max_tokens": longest, "stream": False}
        try:
            choice = self._request("chat/completions", body)["choices"][0]
            text = choice["message"]["content"]
        except (LookupError, TypeError):
            raise self._not_the_api() from None
        return text if isinstance(text, str) and choice.get("finish_reason") != "length" else None

    def _not_the_api(self) -> UserError:
        return UserError(f"{self._base} does not answer as an OpenAI-compatible server does. Check the URL.")

    def _request(self, route: str, body: dict[str, Any] | None) -> dict[str, Any]:
        url = f"{self._base}/{route}{'?' * bool(self._query)}{self._query}"
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
        if self._key:  # it must not follow a redirect to another host
            request.add_unredirected_header("Authorization", f"Bearer {self._key}")
        pauses = list(_PAUSES)
        while True:
            try:
                with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                    answer = json.load(response)
            except urllib.error.HTTPError as error:
                if error.code not in _BUSY or not pauses:
                    raise self._refused(route, error) from None
                time.sleep(pauses.pop(0))
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                raise UserError(f"cannot reach {self._base} ({cause}). Start it, or check the URL.") from None
            except ValueError:
                raise self._not_the_api() from None
            else:
                if not isinstance(answer, dict):
                    raise self._not_the_api()
                return answer

    def _refused(self, route: str, error: urllib.error.HTTPError) -> UserError:
        if error.code in (401, 403):  # the body may quote the key
            return UserError(f"{self._base} answered {error.code}. Put a valid key in {KEY_VARIABLE}.")
        said = " ".join(error.read(2000).decode(errors="replace").split())
        said = said.replace(self._key, "***") if self._key else said
        return UserError(
            f"{self._base}/{route} answered {error.code}: {said[:200]} Check the URL and --model."
        )
