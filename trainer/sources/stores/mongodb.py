"""Rasa's MongoDB tracker store: one document a conversation."""

from collections.abc import Iterator

from rasa_neural_nlg.errors import UserError

from .address import TIMEOUT_SECONDS, Address
from .events import Damage, Event, events_in

_SETTINGS = {"username": "username", "password": "password", "auth_source": "authSource"}
_WANTED = {"sender_id": True, **{f"events.{name}": True for name in Event.__struct_fields__}}


def read_mongodb(address: Address, damage: Damage) -> Iterator[Event]:
    pymongo = address.client("pymongo")
    options = address.options
    settings = {_SETTINGS[key]: value for key, value in options.items() if key in _SETTINGS}
    if "serverselectiontimeoutms" not in (address.url or "").lower():
        settings["serverSelectionTimeoutMS"] = 1000 * TIMEOUT_SECONDS
    found = False
    with (
        address.explaining(pymongo.errors.PyMongoError),
        pymongo.MongoClient(address.url, **settings) as client,
    ):
        database = client[str(options["db"])] if "db" in options else client.get_default_database("rasa")
        collection = database[options.get("collection", "conversations")]
        for document in collection.find({}, _WANTED, batch_size=100):
            found = True
            yield from events_in(document, None, f"{address.label}, document {document['_id']}", damage)
    if not found:
        raise UserError(
            f"{address.label}: '{collection.full_name}' is empty or missing. Name the database in the URL, "
            "and add ?collection=NAME if Rasa uses another."
        )
