"""Makes a bot, patches it with git, and runs its action before and after."""

import json
import subprocess
import textwrap

from rasa_neural_nlg.trainer.inline_texts.patch import make_patch

DOMAIN = 'version: "3.1"\nresponses:\n  utter_greet:  # stays\n  - text: Hi\n'


def action(body):
    head = "class ActionOrder:\n    def run(self, dispatcher, tracker=None, domain=None):\n"
    return head + textwrap.indent(textwrap.dedent(body).strip("\n"), " " * 8) + "\n"


def write(folder, files):
    for name, content in {"domain.yml": DOMAIN, **files}.items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def apply(diff, folder):
    if diff:
        subprocess.run(["git", "apply", "--whitespace=nowarn"], input=diff, cwd=folder, check=True)


def patched(folder, code, **files):
    patch = make_patch(write(folder, {"actions.py": code, **files}))
    apply(patch.diff, folder)
    return patch, (folder / "actions.py").read_text(encoding="utf-8")


class Dispatcher:
    def __init__(self):
        self.sent = []

    def utter_message(self, text=None, **given):
        self.sent.append(json.loads(json.dumps({"text": text, **given})))


def messages(code, **names):
    """As they reach Rasa."""
    exec(code, names)
    names["ActionOrder"]().run(dispatcher := Dispatcher())
    return dispatcher.sent
