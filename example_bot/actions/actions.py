"""Searches a table of made-up restaurants. The actions pass facts, and leave all wording to the NLG."""

import csv
from pathlib import Path
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

Events = list[dict[str, Any]]

WISHES = ("cuisine", "area", "price")
FLAGS = {"yes": True, "no": False, "": None}

with Path(__file__).with_name("restaurants.csv").open(encoding="utf-8", newline="") as table:
    RESTAURANTS = {row["name"]: row for row in csv.DictReader(table)}


def offer_first(names: list[str], dispatcher: CollectingDispatcher) -> Events:
    place = RESTAURANTS[names[0]]
    # What the table does not know is passed as None, and goes unsaid.
    dispatcher.utter_message(
        response="utter_offer",
        name=place["name"],
        cuisine=place["cuisine"],
        area=place["area"],
        price=place["price"],
        landmark=place["landmark"] or None,
        kids_welcome=FLAGS[place["kids_welcome"]],
        terrace=FLAGS[place["terrace"]],
    )
    return [
        SlotSet("name", place["name"]),
        SlotSet("address", place["address"]),
        SlotSet("bill", float(place["bill"])),
        SlotSet("remaining", names[1:]),
    ]


def forget_offer() -> Events:
    return [
        SlotSet("name", None),
        SlotSet("address", None),
        SlotSet("bill", None),
        SlotSet("remaining", None),
    ]


def forget_wishes() -> Events:
    return [SlotSet("cuisine", None), SlotSet("area", None), SlotSet("price", None)]


class Search(Action):
    def name(self) -> str:
        return "action_search"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> Events:
        names = [
            name
            for name, place in RESTAURANTS.items()
            if all(
                str(tracker.get_slot(wish)).lower() in ("dontcare", place[wish].lower()) for wish in WISHES
            )
        ]
        dispatcher.utter_message(response="utter_found", count=len(names))
        if len(names) > 1:
            dispatcher.utter_message(response="utter_matches", matches=[RESTAURANTS[name] for name in names])
        return forget_wishes() + (offer_first(names, dispatcher) if names else forget_offer())


class OfferNext(Action):
    def name(self) -> str:
        return "action_offer_next"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> Events:
        if names := tracker.get_slot("remaining"):
            return offer_first(names, dispatcher)
        dispatcher.utter_message(response="utter_no_more")
        return []


class ForgetWishes(Action):
    def name(self) -> str:
        return "action_forget_wishes"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> Events:
        return forget_wishes()
