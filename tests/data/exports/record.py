"""Has made-up users talk to the example bot inside real Rasa, and lets Rasa store the conversations.

Run it with Rasa's interpreter:

    python record.py MODEL.tar.gz ACTIONS_URL OUT_FOLDER [ENDPOINTS.yml]...

OUT_FOLDER gets broker.jsonl from Rasa's file broker, requests.jsonl with what the generator was really
asked, and rewinds.jsonl. Each endpoints file names a tracker store that gets the conversations too.
"""

import asyncio
import json
import random
import sys
from pathlib import Path

from rasa.core.agent import Agent
from rasa.core.brokers.file import FileEventBroker
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.core.tracker_store import SQLTrackerStore, TrackerStore
from rasa.shared.core import events
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig, read_endpoint_config

# These stand in for an LLM rephraser, with its slips: an old offer, a made-up name, a dropped value.
REWORDINGS = {
    "utter_ask_cuisine": ["What are you hungry for today?"],
    "utter_ask_price": ["How much would you like to spend?"],
    "utter_offer": ["{name} is a lovely place."],
    "utter_found": ["Good news, I came across {count} places."],
    "utter_cost": [
        "A meal at {name} comes to roughly {bill} per person.",
        "Dinner at {name} costs about {bill} a head, with 20% off on weekdays.",
    ],
    "utter_address": ["Head for {address} to get to {name}.", "{name} is at {address}. Ask for Rosalind."],
    "utter_enjoy": ["Enjoy your meal at {name}! Good choice.", "Wonderful, have a lovely time at {name}!"],
}
WISHES = [
    "cheap pizza in the old town",
    "I want expensive Thai food in the old town",
    "cheap pizza in the docklands",
    "moderate pizza in the city centre",
    "is there any cheap sushi in the docklands?",
]
THEN = ["how much does it cost?", "what is the address?", "sounds good"]
CONVERSATIONS = [
    *(["hello", wish, *THEN] for wish in WISHES * 4),
    *(["find me a restaurant", "pizza", "anywhere is fine", "something cheap", *THEN] for _ in range(6)),
    [WISHES[0], "/restart", THEN[0], WISHES[1], THEN[0]],
    [WISHES[0], "/session_start", THEN[1], WISHES[2], THEN[1]],
    [WISHES[0], WISHES[1], "/back", THEN[1], "/nlu_fallback", THEN[0]],
    ["find me a restaurant", "pizza", "old town", "/back", "/back", WISHES[1], "/ask_another"],
]


class Rephraser(TemplatedNaturalLanguageGenerator):
    def __init__(self, responses, log):
        super().__init__(responses)
        self.log, self.rng = log, random.Random(1)

    async def generate(self, utter_action, tracker, output_channel, **arguments):
        arguments.pop("domain_responses", None)
        slots = tracker.current_slot_values()
        message = await super().generate(utter_action, tracker, output_channel, **arguments) or {"text": ""}
        request = {"sender": tracker.sender_id, "response": utter_action, "channel": output_channel}
        print(json.dumps({**request, "slots": slots, "arguments": arguments}), file=self.log)
        has_news = arguments.get("count") != 0
        if utter_action in REWORDINGS and has_news and self.rng.random() < 0.7:
            values = {**slots, **arguments}
            message["text"] = self.rng.choice(REWORDINGS[utter_action]).format(**values)
        return message


class EveryStore(SQLTrackerStore):
    others = ()

    async def save(self, tracker):
        await super().save(tracker)
        for store in self.others:
            await store.save(tracker)


def write_rewinds(domain, path):
    """Random events, where each bot message carries the slots that Rasa's tracker then held."""
    rng = random.Random(1)
    makers = [
        lambda: events.UserUttered("hello"),
        lambda: events.ActionExecuted(rng.choice(["action_listen", "restaurant_form", "utter_help"])),
        lambda: events.ActionExecuted("restaurant_form"),
        lambda: events.SlotSet(rng.choice(["cuisine", "area"]), rng.choice([None, *"abcdef"])),
        lambda: events.ActiveLoop(rng.choice(["restaurant_form", "restaurant_form", None])),
        lambda: events.ActionExecutionRejected("restaurant_form"),
        events.UserUtteranceReverted,
        events.ActionReverted,
        events.AllSlotsReset,
        events.Restarted,
        events.SessionStarted,
    ]
    with path.open("w") as out:
        for number in range(150):
            tracker = DialogueStateTracker(f"random-{number}", domain.slots)
            tracker.update(events.ActiveLoop("restaurant_form"))
            for make in rng.choices(makers, [14, 14, 10, 20, 3, 1, 4, 2, 1, 0.5, 0.5], k=50):
                tracker.update(make())
                held = json.dumps([tracker.get_slot("cuisine"), tracker.get_slot("area")])
                tracker.update(events.BotUttered(held, metadata={"utter_action": "utter_help"}))
            print(json.dumps(tracker.as_dialogue().as_dict()), file=out)


async def main(model, actions_url, out, *endpoints):
    out = Path(out)
    store = EveryStore(db=str(out / "main.db"), event_broker=FileEventBroker(str(out / "broker.jsonl")))
    agent = Agent.load(model, tracker_store=store, action_endpoint=EndpointConfig(actions_url))
    configs = [read_endpoint_config(path, "tracker_store") for path in endpoints]
    store.others = [TrackerStore.create(config, agent.domain) for config in configs]
    with (out / "requests.jsonl").open("w") as log:
        agent.processor.nlg = Rephraser(agent.domain.responses, log)
        for step in range(max(map(len, CONVERSATIONS))):  # everyone talks at once
            for number, messages in enumerate(CONVERSATIONS, 1):
                for text in messages[step : step + 1]:
                    channel = CollectingOutputChannel()
                    await agent.handle_message(UserMessage(text, channel, f"guest-{number:02}", None, "rest"))
    write_rewinds(agent.domain, out / "rewinds.jsonl")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
