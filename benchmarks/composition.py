"""How many combinations of slots a bot says in full, with nothing approved and with its approvals.

    python -m benchmarks.composition [BOT]... [--samples FILE]

A bot's values.json gives the values to combine. Whether a reply is true and reads well needs a reader:
--samples trains each bot, and writes 300 replies of each state as JSON Lines.
"""

import argparse
import json
import random
import shutil
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from rasa_neural_nlg import Request, Responder
from rasa_neural_nlg.bot.proposals import AUTHOR, PROPOSALS_FILE, Status
from rasa_neural_nlg.trainer.drafts.ledger import Ledger
from tests.harness import copy_bot, rasa_nlg

BOTS = sorted((Path(__file__).parent / "bots").iterdir())
_SAMPLES = 300


def requests_for(bot: Path) -> Iterator[Request]:
    for name, values in json.loads((bot / "values.json").read_text(encoding="utf-8")).items():
        optional = {slot: [*each, None] for slot, each in values["optional"].items()}
        for picked in product(*optional.values()):
            yield Request(name, values["required"] | dict(zip(optional, picked, strict=True)))


def replies_of(bot: Path, trains: bool) -> list[dict[str, object]]:
    if trains:
        rasa_nlg("train", bot)
    responder, replies = Responder.load(bot, seed=0), []
    for request in requests_for(bot):
        reply = responder.respond(request)
        slots = {slot: value for slot, value in request.slots.items() if value is not None}
        replies.append(
            {
                "response": request.response,
                "slots": slots,
                "text": reply.message["text"],
                "unsaid": reply.unsaid,
            }
        )
    return replies


def in_full(replies: list[dict[str, object]]) -> str:
    return (
        f"{sum(not each['unsaid'] and '…' not in str(each['text']) for each in replies) / len(replies):.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bots", nargs="*", type=Path, default=BOTS)
    parser.add_argument("--samples", type=Path)
    options = parser.parse_args()
    found: dict[str, list[dict[str, object]]] = {"written": [], "approved": []}
    print("| Bot | Responses | Combinations | In full as written | Yes | No | Typed | In full after |")
    print("|---" * 8 + "|")
    for source in options.bots:
        with tempfile.TemporaryDirectory() as scratch:
            bot = copy_bot(source, Path(scratch, "bot"))
            decided = [each for each in Ledger(bot).proposals if each.status is not Status.WAITING]
            after = replies_of(bot, bool(options.samples))
            shutil.rmtree(bot / "models", ignore_errors=True)
            (bot / PROPOSALS_FILE).unlink(missing_ok=True)
            before = replies_of(bot, bool(options.samples))
        typed = sum(each.fields.get("origin") == AUTHOR for each in decided)
        no = sum(each.status is Status.REJECTED for each in decided)
        responses = len({each["response"] for each in before})
        cells = (
            source.name,
            responses,
            len(before),
            in_full(before),
            len(decided) - typed - no,
            no,
            typed,
            in_full(after),
        )
        print("|", " | ".join(map(str, cells)), "|")
        found["written"] += before
        found["approved"] += after
    if options.samples:
        lines = (
            json.dumps({"state": state, **each}, ensure_ascii=False)
            for state, replies in found.items()
            for each in random.Random(0).sample(replies, min(_SAMPLES, len(replies)))
        )
        options.samples.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
