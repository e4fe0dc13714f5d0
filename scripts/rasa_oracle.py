"""Prints, as JSON, all that Rasa's own generator can answer for each response of a project.

It runs in Rasa's environment, and shares no code with this package: even the list of responses is Rasa's.
Usage: python rasa_oracle.py PROJECT
"""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import product
from operator import itemgetter
from pathlib import Path
from typing import Any
from unittest.mock import patch

from rasa.core.migrate import migrate_domain_format
from rasa.core.nlg.generator import ResponseVariationFilter
from rasa.core.nlg.response import TemplatedNaturalLanguageGenerator
from rasa.shared.core.domain import Domain
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.shared.utils.io import read_yaml_file

# For each kind of case, the value that every placeholder gets. A word is the slot's own, so swaps show.
FILLINGS: dict[str, Any] = {
    "word": "Kilo-{}",
    "vowel": "orange",
    "one": 1,
    "whole float": 2.0,
    "list": ["tea", "cake", "soup"],
    "unset": None,
}


def load_domain(project: Path, scratch: Path) -> Domain:
    """With the responses of the training data. Rasa 3 reads a Rasa 2 domain once it has migrated it."""
    path = next(project / name for name in ("domain.yml", "domain") if (project / name).exists())
    if path.is_file() and str(read_yaml_file(path).get("version")).startswith("2"):
        original = scratch / "domain.yml"
        original.write_bytes(path.read_bytes())
        path = scratch / "migrated.yml"
        migrate_domain_format(original, path)
    importer = TrainingDataImporter.load_from_dict({}, None, str(path), [str(project / "data")])
    return importer.get_domain()


def requests(domain: Domain, name: str) -> Iterator[dict[str, Any]]:
    """Each filling under each of the response's conditions and channels, and under none."""
    variations = domain.responses[name]
    placeholders = sorted(set(re.findall(r"\{([\w.-]+)\}", json.dumps(variations, ensure_ascii=False))))
    conditions = [{test["name"]: test["value"] for test in each.get("condition", ())} for each in variations]
    channels = sorted({"collector", *(each["channel"] for each in variations if "channel" in each)})
    unset = dict.fromkeys(slot.name for slot in domain.slots)
    distinct = {repr(condition): condition for condition in [{}, *conditions]}.values()
    for filling, condition, channel in product(FILLINGS if placeholders else ["word"], distinct, channels):
        value = FILLINGS[filling]
        values = {each: value.format(each) if isinstance(value, str) else value for each in placeholders}
        yield {
            "response": name,
            "channel": channel,
            "slots": unset | {key: value for key, value in values.items() if key in unset} | condition,
            # What is no slot can only come from an action.
            "arguments": {key: value for key, value in values.items() if key not in unset},
        }


def outcomes(domain: Domain, request: dict[str, Any]) -> list[dict[str, Any] | None]:
    """The generator's answer for each way that its random choice can fall."""
    generator = TemplatedNaturalLanguageGenerator(domain.responses)
    name, channel, slots = request["response"], request["channel"], request["slots"]
    eligible = ResponseVariationFilter(domain.responses).responses_for_utter_action(name, channel, slots)
    answers = []
    for index in range(len(eligible) or 1):
        with patch("numpy.random.choice", itemgetter(index)):
            answers.append(generator.generate_from_slots(name, slots, channel, **request["arguments"]))
    return answers


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        domain = load_domain(Path(sys.argv[1]), Path(scratch))
        cases = [
            {"request": request, "outcomes": outcomes(domain, request)}
            for name in domain.responses
            for request in requests(domain, name)
        ]
    json.dump(cases, sys.stdout)


if __name__ == "__main__":
    main()
