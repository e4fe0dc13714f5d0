"""Prints each reply of the public bots that differs from Rasa's own rendering, for a person to read.

    python benchmarks/grammar_diff.py SHARED

SHARED/bots holds one Rasa project a folder. Each variation is rendered by itself, with all its
placeholders set to each trial value, and then with each unset in turn.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rasa_neural_nlg.bot.domain import read_domain, read_language
from rasa_neural_nlg.bot.project import assemble_bot
from rasa_neural_nlg.bot.templates import render_like_rasa
from rasa_neural_nlg.responder import Request, Responder

TRIAL_VALUES = (
    0, 1, 2, 1.0, 2.0, "1", "apple", "hour", "pear", ["apple", "pear"],
    100.5, 0.1 + 0.2, False, "the docks", "Mill Rd.", {"to": 20, "from": None},
)  # fmt: skip


def trials(slots: tuple[str, ...]) -> Iterator[dict[str, object]]:
    for value in TRIAL_VALUES if slots else TRIAL_VALUES[:1]:
        yield dict.fromkeys(slots, value)
    for slot in dict.fromkeys(slots):
        yield {**dict.fromkeys(slots, "pear"), slot: None}


def replies(folder: Path) -> Iterator[tuple[str, str]]:
    """Rasa's text and ours."""
    domain, language = read_domain(folder), read_language(folder)
    for name, variations in domain.responses.items():
        for variation in (each for each in variations if each.text):
            alone = replace(variation, fields={"text": variation.text})
            responder = Responder(assemble_bot(folder, replace(domain, responses={name: (alone,)}), language))
            for values in trials(variation.wording.slots):
                ours = responder.respond(Request(name, values)).message["text"]
                yield render_like_rasa(variation.text, values), ours


def is_routine(rasas: str, ours: str) -> bool:
    """Whether the only change is a gap for None, or a list in words."""
    plain = rasas.replace("None", "…")
    return any(ours == plain.replace("['apple', 'pear']", f"apple {word} pear") for word in ("and", "en"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare replies with Rasa's rendering.")
    parser.add_argument("shared", type=Path, help="the folder that holds bots/")
    parser.add_argument("--brief", action="store_true", help="only count gaps and lists")
    arguments = parser.parse_args()
    for folder in sorted((arguments.shared / "bots").iterdir()):
        pairs = list(dict.fromkeys(replies(folder)))
        changed = [pair for pair in pairs if pair[0] != pair[1]]
        routine = [pair for pair in changed if is_routine(*pair)]
        print(
            f"## {folder.name}: {len(changed)} of {len(pairs)} differ, {len(routine)} only by a gap or list"
        )
        for rasas, ours in changed:
            if not (arguments.brief and (rasas, ours) in routine):
                print(f"- {rasas!r}\n+ {ours!r}")


if __name__ == "__main__":
    main()
