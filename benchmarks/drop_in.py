"""Is each reply one that Rasa's own generator could have given? Reports every difference by kind.

    python benchmarks/drop_in.py SHARED [--show] [--grammar]

SHARED holds Rasa projects under bots/. They and the tests' ferry bot are asked for every response, under
each condition and channel, with six kinds of value, with and without a model. Exits 1 on a difference
that is of no intended kind. With --grammar, each variation is instead rendered by itself with trial values,
and each text that differs from Rasa's is printed for a person to read.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from rasa_neural_nlg.bot.domain import read_domain, read_language
from rasa_neural_nlg.bot.project import assemble_bot
from rasa_neural_nlg.bot.templates import render_like_rasa
from rasa_neural_nlg.responder import Request, Responder

ROOT = Path(__file__).parent.parent
UNEXPLAINED = "UNEXPLAINED"
TRIAL_VALUES = (
    0, 1, 2, 1.0, 2.0, "1", "apple", "hour", "pear", ["apple", "pear"],
    100.5, 0.1 + 0.2, False, "the docks", "Mill Rd.", {"to": 20, "from": None},
)  # fmt: skip
DRAWS_FOR_EACH_OUTCOME = 8

Message = dict[str, Any]

_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has"}


def _singular(text: str) -> str:
    """Only beside a 1: the word before it, and the three words after it."""
    parts = re.split(r"([^\W\d]+|\d+(?:\.\d+)?)", text)  # the words are at the odd places
    beside = {at + step for at, part in enumerate(parts) if part == "1" for step in (-2, 2, 4, 6)}
    return "".join(
        re.sub(r"(?:ie|y|e)?s?$", "", _SINGULAR_VERBS.get(part, part)) if at in beside else part
        for at, part in enumerate(parts)
    )


def _plain_list(text: str) -> str:
    return re.sub(r"\['tea', 'cake', 'soup'\]|tea, cake,? \w+ soup", "LIST", text)


def _without_none(text: str) -> str:
    """Where None is set off by a comma, or ends a greeting of a word or two."""
    text = re.sub(r"^None, (\w)|, None(?=[,.!?])", lambda found: (found[1] or "").upper(), text)
    return re.sub(r"^(\w+(?: \w+)?) None(?=[,!])", r"\1", text)


# The intended differences. Each wipes out one kind, so two texts that it makes equal differ in just that.
# They are written apart from the product's grammar, and apply only to text and button titles.
KINDS: dict[str, Callable[[str], str]] = {
    "article": lambda text: re.sub(r"\b([Aa])n (?=orange)", r"\1 ", text),
    "singular": _singular,
    "optional plural": lambda text: re.sub(r"(?<=\w)\((e?s)\)", r"\1", text),
    "whole float": lambda text: re.sub(r"\b2\.0\b", "2", text),
    "list in words": _plain_list,
    "gap for None": lambda text: text.replace("None", "…"),
    "no address for None": _without_none,
}


@dataclass(frozen=True)
class Comparison:
    request: dict[str, Any]
    reply: Message
    source: str
    nearest: Message
    """The outcome of Rasa's that explains the reply with the fewest kinds of difference."""
    kinds: tuple[str, ...]


def ask_rasa(rasa_python: Path, project: Path) -> list[dict[str, Any]]:
    command = [rasa_python, ROOT / "scripts" / "rasa_oracle.py", project]
    environment = {**os.environ, "RASA_TELEMETRY_ENABLED": "false"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    if done.returncode:
        raise RuntimeError(f"Rasa could not read {project}:\n{done.stderr}")
    return json.loads(done.stdout)


def _wiped(message: Message, kinds: Iterable[str]) -> Message:
    def wipe(text: str) -> str:
        # An address must go before its None turns into a gap.
        for kind in reversed(list(kinds)):
            text = KINDS[kind](text)
        return text

    wiped = dict(message)
    if "text" in wiped:
        wiped["text"] = wipe(wiped["text"])
    for key in wiped.keys() & {"buttons", "quick_replies"}:
        wiped[key] = [button | {"title": wipe(str(button.get("title")))} for button in wiped[key]]
    return wiped


def explain(reply: Message, outcomes: list[Message]) -> tuple[Message, tuple[str, ...]]:
    """The fewest kinds of difference that turn the reply into one of the outcomes, and that outcome."""
    for count in range(len(KINDS) + 1):
        for kinds in combinations(KINDS, count):
            for outcome in outcomes:
                if _wiped(outcome, kinds) == _wiped(reply, kinds):
                    return outcome, kinds
    return outcomes[0], (UNEXPLAINED,)


def compare(responder: Responder, cases: list[dict[str, Any]]) -> Iterator[Comparison]:
    """One comparison for each distinct reply that a request draws."""
    for case in cases:
        # Where Rasa's generator returns nothing, a server must answer with an empty object.
        outcomes = [outcome or {} for outcome in case["outcomes"]]
        request = Request(**case["request"])
        draws = [responder.respond(request).message for _ in range(DRAWS_FOR_EACH_OUTCOME * len(outcomes))]
        for reply in {repr(draw): draw for draw in draws}.values():
            source = reply.pop("neural_nlg", {}).get("source", "")
            yield Comparison(case["request"], reply, source, *explain(reply, outcomes))


def _report(title: str, comparisons: list[Comparison], show: bool) -> None:
    tally = Counter(kind for each in comparisons for kind in each.kinds or ["identical"])
    from_model = sum(each.source == "model" for each in comparisons)
    print(f"  {title}: {len(comparisons)} distinct replies, {from_model} from the model")
    for kind, count in tally.most_common():
        print(f"    {count:6}  {kind}")
    for each in comparisons:
        if UNEXPLAINED in each.kinds or (show and each.kinds):
            print(f"    {each.request['response']} ({', '.join(each.kinds)})")
            print(f"      Rasa: {each.nearest}\n      here: {each.reply}")


def _trials(slots: tuple[str, ...]) -> Iterator[dict[str, object]]:
    for value in TRIAL_VALUES if slots else TRIAL_VALUES[:1]:
        yield dict.fromkeys(slots, value)
    for slot in dict.fromkeys(slots):
        yield {**dict.fromkeys(slots, "pear"), slot: None}


def _renderings(folder: Path) -> Iterator[tuple[str, str]]:
    """Rasa's text and ours."""
    domain, language = read_domain(folder), read_language(folder)
    for name, variations in domain.responses.items():
        for variation in (each for each in variations if each.text):
            alone = replace(variation, fields={"text": variation.text})
            responder = Responder(assemble_bot(folder, replace(domain, responses={name: (alone,)}), language))
            for values in _trials(variation.wording.slots):
                ours = responder.respond(Request(name, values)).message["text"]
                yield render_like_rasa(variation.text, values), ours


def _is_routine(rasas: str, ours: str) -> bool:
    """Whether the only change is a gap for None, or a list in words."""
    plain = rasas.replace("None", "…")
    return any(ours == plain.replace("['apple', 'pear']", f"apple {word} pear") for word in ("and", "en"))


def _report_grammar(project: Path) -> None:
    pairs = list(dict.fromkeys(_renderings(project)))
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    others = [pair for pair in changed if not _is_routine(*pair)]
    routine = len(changed) - len(others)
    print(f"## {project.name}: {len(changed)} of {len(pairs)} differ, {routine} only by a gap or list")
    print(*(f"- {rasas!r}\n+ {ours!r}" for rasas, ours in others), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--show", action="store_true", help="print the intended differences too")
    parser.add_argument("--grammar", action="store_true")
    options = parser.parse_args()
    rasa_python = ROOT / os.environ.get("RASA_ENV", ".venv-rasa") / "bin" / "python"
    unexplained = 0
    for project in [*sorted((options.shared / "bots").glob("*/")), ROOT / "tests" / "data" / "ferry-bot"]:
        if options.grammar:
            _report_grammar(project)
            continue
        cases = ask_rasa(rasa_python, project)
        responses = {case["request"]["response"] for case in cases}
        print(f"{project.name}: {len(responses)} responses, {len(cases)} requests")
        with tempfile.TemporaryDirectory() as scratch:
            bot = shutil.copytree(project, Path(scratch, "bot"), ignore=shutil.ignore_patterns("models"))
            without_model = list(compare(Responder.load(bot, seed=1), cases))
            _report("without a model", without_model, options.show)
            started = time.perf_counter()
            train = [sys.executable, "-m", "rasa_neural_nlg", "train", bot, "--out", Path(scratch, "model")]
            subprocess.run([*train, "--seed", "1"], check=True, stdout=sys.stderr)
            seconds = time.perf_counter() - started
            with_model = list(compare(Responder.load(bot, Path(scratch, "model"), seed=1), cases))
            _report(f"with a model, trained in {seconds:.0f} s", with_model, options.show)
        unexplained += sum(UNEXPLAINED in each.kinds for each in without_model + with_model)
    sys.exit(f"{unexplained} replies are not ones that Rasa could have given." if unexplained else 0)


if __name__ == "__main__":
    main()
