"""Settings that cannot be honoured are refused by name, before anything is connected to."""

import json

import pytest

from harness import write_bot
from rasa_neural_nlg.errors import UserError
from rasa_neural_nlg.trainer.sources.stores.endpoints import read_endpoints
from rasa_neural_nlg.trainer.sources.stores.events import Damage
from rasa_neural_nlg.trainer.sources.stores.files import read_file

VAULT = {"source": "secrets_manager.vault", "secret_key": "tr0ut"}
NODES = ["one.example:26379", "two.example:26379"]
STORES = [
    ("tracker_store", {"type": "redis"}),
    ("tracker_store", {"type": "mongod"}),
    ("tracker_store", {"type": "SQL", "dialect": "postgresql"}),
    ("event_broker", {"type": "SQL", "dialect": "postgresql"}),
]


def read(folder, section, key="tracker_store"):
    return read_endpoints(write_bot(folder, {"endpoints.yml": {key: section}}) / "endpoints.yml")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"deployment_mode": "sentinel", "endpoints": NODES}, "sentinel' cannot be read. Give the redis://"),
        ({"deployment_mode": "cluster", "endpoints": NODES}, "cluster' cannot be read. Run 'rasa export'"),
        ({"deployment_mode": "cluster", "url": "one.example"}, "cluster' cannot be read"),
        ({"endpoints": NODES}, "'endpoints' cannot be read"),
    ],
)
def test_redis_on_several_servers_is_refused(tmp_path, settings, cause):
    with pytest.raises(UserError, match=f"endpoints.yml:4: .*{cause}"):
        read(tmp_path, {"type": "redis", "password": "tr0ut", **settings})


def test_pros_standard_redis_is_read(tmp_path):
    address = read(
        tmp_path, {"type": "redis", "deployment_mode": "standard", "url": "a.example", "endpoints": NODES}
    )
    assert address.label == "redis://a.example/0"


@pytest.mark.parametrize(("key", "store"), STORES)
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        *(
            ({name: VAULT}, f"'{name}' is kept in Rasa Pro's secrets")
            for name in ("password", "username", "url")
        ),
        ({"query": {"sslpassword": VAULT}}, "'sslpassword' is kept in"),
        ({"query": {"host": "${NO_SUCH_ONE}"}}, "'host' names an environment variable"),
        ({"password": ["tr0ut"]}, "'password' must be one value"),
        ({"url": "", "password": "tr0ut"}, "'url' is empty"),
    ],
)
def test_a_setting_that_is_no_value_is_refused_and_not_shown(tmp_path, key, store, settings, cause):
    with pytest.raises(UserError, match=cause) as error:
        read(tmp_path, store | settings, key)
    assert "tr0ut" not in str(error.value)


def test_a_tracker_is_read_past_numbers_that_json_lacks(tmp_path):
    values = [float("inf"), 2**64, "\ud83d", "last"]
    events = [{"event": "slot", "name": "a", "value": value} for value in values]
    write_bot(tmp_path, {"a.json": json.dumps([{"sender_id": "x", "events": events}])})
    assert [event.value for event in read_file(tmp_path / "a.json", Damage())] == values
