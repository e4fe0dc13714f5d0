"""Two replicas behind real nginx, configured as the docs say."""

from benchmarks.failover import kill_a_replica
from serving import copy_with_model


def test_killing_a_replica_under_load_loses_no_reply(example_bot, tmp_path):
    answered = kill_a_replica(copy_with_model(example_bot, tmp_path), requests=400)
    assert answered[True] >= 400 and answered[False] == 0
