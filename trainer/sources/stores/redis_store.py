"""Rasa's Redis tracker store: one string key a conversation."""

from collections.abc import Iterator
from itertools import islice

from rasa_neural_nlg.errors import UserError

from .address import TIMEOUT_SECONDS, Address
from .events import Damage, Event, events_in_json

_SETTINGS = ("host", "port", "db", "username", "password", "ssl_keyfile", "ssl_certfile", "ssl_ca_certs")


def read_redis(address: Address, damage: Damage) -> Iterator[Event]:
    redis = address.client("redis")
    own_prefix = str(address.options.get("key_prefix") or "")
    prefix = f"{own_prefix}:tracker:" if own_prefix.isalnum() else "tracker:"  # Rasa ignores any other
    settings = {key: value for key, value in address.options.items() if key in _SETTINGS}
    settings |= {"socket_connect_timeout": TIMEOUT_SECONDS, "socket_timeout": 3 * TIMEOUT_SECONDS}
    found = False
    with address.explaining(redis.RedisError):
        if address.url:
            client = redis.Redis.from_url(address.url, **settings)
        else:
            client = redis.Redis(ssl=bool(address.options.get("use_ssl")), **settings)
        with client:
            keys = client.scan_iter(f"{prefix}*", count=500)
            while batch := list(islice(keys, 20)):
                for key, value in zip(batch, client.mget(batch), strict=True):
                    if value is not None:  # it may have expired since the scan
                        found = True
                        name = key.decode(errors="replace")
                        place = (address.label, ", key ", name)
                        yield from events_in_json(value, name.removeprefix(prefix), place, damage)
    if not found:
        raise UserError(
            f"{address.label}: no key starts with '{prefix}'. Check the database's number, and add "
            "?key_prefix=NAME if Rasa uses one."
        )
