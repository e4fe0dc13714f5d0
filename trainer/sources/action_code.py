"""Reads a project's custom actions, never running them, for what the log cannot show."""

import ast
from contextlib import suppress
from pathlib import Path

_ANY_RESPONSE = ""


class ActionCode:
    """What the calls of `utter_message` in actions.py and actions/ pass."""

    def __init__(self, folder: Path) -> None:
        self.literals: set[str] = set()
        """Whole texts that stand in the code as they are sent."""
        self._overridden: set[str] = set()
        self._requested: set[str] = set()
        for path in [*folder.glob("actions.py"), *(folder / "actions").rglob("*.py")]:
            with suppress(SyntaxError, ValueError):  # its responses then count as unknown
                for node in ast.walk(ast.parse(path.read_bytes())):
                    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "utter_message":
                        self._note(node)

    def _note(self, call: ast.Call) -> None:
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        text = call.args[0] if call.args else given.get("text")
        if (response := given.get("response") or given.get("template")) is not None:
            name = str(response.value) if isinstance(response, ast.Constant) else _ANY_RESPONSE
            (self._requested if text is None else self._overridden).add(name)
        elif isinstance(text, ast.Constant):
            self.literals.add(str(text.value).strip())

    def overrides(self, response: str) -> bool | None:
        """Whether an action may pass its own text with this response. None where the code does not tell."""
        if response in self._overridden or _ANY_RESPONSE in self._overridden:
            return True
        return False if response in self._requested else None
