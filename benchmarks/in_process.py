"""For commands.py: loads the in-process class and prints the seconds that a warm reply takes.

python -m benchmarks.in_process BOT REPLIES
"""

import asyncio
import json
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace

from rasa_neural_nlg import NeuralNLG


async def reply_seconds(bot: Path, replies: int) -> float:
    """The tracker stands in for Rasa's, with all the bot's slots and a conversation's worth of events."""
    plugin = NeuralNLG(SimpleNamespace(kwargs={"bot": bot}))
    case = json.loads((bot / "in_process.json").read_bytes())
    events = [SimpleNamespace(type_name=each["event"], **each) for each in case["events"]]
    tracker = SimpleNamespace(events=events, current_slot_values=case["slots"].copy)

    async def ask(count: int) -> None:
        for response, arguments in islice(cycle(case["calls"]), count):
            reply = await plugin.generate(response, tracker, "rest", **arguments)
            if not reply or reply["neural_nlg"] != {"source": "model"}:
                raise SystemExit(f"not the model's reply: {reply}")

    await ask(min(replies, len(case["calls"])))
    start = time.perf_counter()
    await ask(replies)
    return (time.perf_counter() - start) / replies


if __name__ == "__main__":
    print(asyncio.run(reply_seconds(Path(sys.argv[1]), int(sys.argv[2]))))
