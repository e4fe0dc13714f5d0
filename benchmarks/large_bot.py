"""A bot many times the size of the example bot, with its stories, actions, conversations and a test set.

Each copy has its own responses, slots, intents, forms and actions, and its own words for a few nouns.
"""

import gzip
import json
import random
import re
from pathlib import Path
from typing import Any

import yaml

from tests.harness import EXAMPLE_BOT, write_bot

CONVERSATIONS, CORPUS, OUTPUTS = "conversations.jsonl", "corpus.jsonl", "outputs.txt"
ACTS_PER_COPY = 100
_DATA_FILES = [f"data/{file.name}" for file in EXAMPLE_BOT.glob("data/*.yml")]
_YAML_FILES = ("domain.yml", "nlg.yml", "nlg.proposals.yml", *_DATA_FILES)
_ARGUMENTS = ("landmark", "kids_welcome", "terrace", "count", "matches")
_NOUN = re.compile(r"\b(food|restaurant|range)(?=s?\b)")
_CLAUSES = {
    "food": (["Thai", "Greek", "French", "Indian"], ["serves {} food", "offers {} dishes", "cooks {} meals"]),
    "area": (["old town", "docklands", "riverside"], ["is in the {}", "lies in the {}"]),
    "price": (["low", "middle", "top"], ["has {} prices", "is in the {} price range"]),
    "near": (["the pier", "the castle", "the park"], ["is near {}", "stands close to {}"]),
}


def made_up_word(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "bakedlions"))


class Copy:
    """Renames what belongs to one copy. Copy 0 is the example bot itself."""

    def __init__(self, number: int, domain: dict[str, Any]) -> None:
        self.number = number
        names = [*_ARGUMENTS, *domain["intents"], *domain["actions"]]
        names += [*domain["slots"], *domain["forms"], *domain["responses"]]
        names.remove("dontcare")  # an intent, but also a value with a meaning
        self.names = {name: f"{name}_{number}" if number else name for name in names}
        self._any = "|".join(names)

    def _renamed(self, pattern: str, text: str) -> str:
        return re.sub(pattern.replace("NAME", f"(?:{self._any})"), lambda found: self.names[found[0]], text)

    def text(self, text: str) -> str:
        if text in self.names:
            return self.names[text]
        text = self._renamed(r'(?<=[{("/])NAME(?=[}){"]|$)|(?<=[\[|])NAME(?==)', text)
        return _NOUN.sub(rf"{made_up_word(self.number)}o\1", text) if self.number else text

    def code(self, source: str) -> str:
        return self._renamed(r'(?<=")NAME(?=")|\bNAME(?==)', source)

    def data(self, part: Any, key: str = "") -> Any:
        if isinstance(part, dict):
            return {self.names.get(name, name): self.data(inner, name) for name, inner in part.items()}
        if isinstance(part, list):
            return [self.data(inner) for inner in part]
        if key in ("act", "when"):
            return self._renamed(r"\bNAME\b(?!\()", part)
        return self.text(part) if isinstance(part, str) else part

    def event(self, event: dict[str, Any]) -> dict[str, Any]:
        own = {key: self.data(event[key]) for key in ("name", "text", "metadata") if key in event}
        return event | own | {"sender_id": f"{event['sender_id']}-{self.number}"}


def _merged(documents: list[dict[str, Any]]) -> dict[str, Any]:
    whole = dict(documents[0])
    for key, first in whole.items():
        if isinstance(first, list):
            entries = [entry for document in documents for entry in document[key]]
            whole[key] = list({repr(entry): entry for entry in entries}.values())
        elif isinstance(first, dict):
            whole[key] = {name: inner for document in documents for name, inner in document[key].items()}
    return whole


def _test_set(acts: int) -> dict[str, str]:
    """Three references and one output for each act."""
    rng, references, outputs = random.Random(0), [], []
    for number in range(acts):
        name = made_up_word(number + 1000).title()
        values = {
            slot: rng.choice(_CLAUSES[slot][0]) for slot in rng.sample(list(_CLAUSES), rng.randint(2, 4))
        }
        act = f"inform(name={name}, {', '.join(f'{slot}={value}' for slot, value in values.items())})"
        texts = []
        for _ in range(4):
            clauses = [rng.choice(_CLAUSES[slot][1]).format(value) for slot, value in values.items()]
            *first, last = rng.sample(clauses, len(clauses))
            texts.append(f"{name} {', '.join(first)} and {last}.")
        outputs.append(texts.pop() + "\n")
        references += [json.dumps({"act": act, "text": text}) + "\n" for text in texts]
    return {CORPUS: "".join(references), OUTPUTS: "".join(outputs)}


def copies_of_example(size: int) -> list[Copy]:
    domain = yaml.safe_load((EXAMPLE_BOT / "domain.yml").read_bytes())
    return [Copy(number, domain) for number in range(size)]


def write_large_bot(folder: Path, size: int) -> Path:
    """`size` copies of the example bot, merged into one project."""
    originals = {name: yaml.safe_load((EXAMPLE_BOT / name).read_bytes()) for name in _YAML_FILES}
    copies = copies_of_example(size)
    files: dict[str, Any] = {
        name: _merged([copy.data(document) for copy in copies]) for name, document in originals.items()
    }
    files["config.yml"] = (EXAMPLE_BOT / "config.yml").read_bytes()
    source = (EXAMPLE_BOT / "actions/actions.py").read_text(encoding="utf-8")
    files |= {f"actions/actions_{copy.number}.py": copy.code(source) for copy in copies}
    with gzip.open(EXAMPLE_BOT / "conversations.jsonl.gz", "rt", encoding="utf-8") as recording:
        events = [json.loads(line) for line in recording]
    files[CONVERSATIONS] = "".join(json.dumps(copy.event(each)) + "\n" for copy in copies for each in events)
    return write_bot(folder, files | _test_set(ACTS_PER_COPY * size))
