"""The table of costs finds just the paths that trying every one finds."""

import random

import pytest

from harness import paths_of
from rasa_neural_nlg.acts import ANY, parse_act
from rasa_neural_nlg.generator.lattice import FIRST_NODE, LAST_NODE, Edge, Lattice
from rasa_neural_nlg.generator.routes import Router

SLOTS = ("a", "b", "c", "d")


def random_lattice(rng):
    """Only an edge that says a slot may lead backwards. Each edge has a token of its own."""
    nodes, edges = [FIRST_NODE, *range(2, 7), LAST_NODE], []
    for number in range(40):
        says = tuple((slot, ANY) for slot in rng.sample(SLOTS, rng.choice([0, 1, 1, 1, 2])))
        needs = tuple((slot, ANY) for slot in rng.sample(SLOTS, rng.random() < 0.1))
        source = rng.randrange(len(nodes) - 1)
        target = rng.randrange(0 if says else source + 1, len(nodes))
        cost = rng.choice([0.0, 0.1, 0.25, 0.4, 0.9, 2.1, 5.0])
        edges.append(Edge(nodes[source], nodes[target], (str(number),), says, needs, cost))
    return Lattice(tuple(edges), SLOTS, slack=rng.choice([0.0, 0.5, 0.8, 3.0]))


def every_path(lattice, held, node, unsaid):
    if node == LAST_NODE and not unsaid:
        yield (), 0.0
    for edge in lattice.edges:
        if edge.source == node and dict(edge.says).keys() <= unsaid and dict(edge.needs).keys() <= held:
            for tokens, cost in every_path(lattice, held, edge.target, unsaid - dict(edge.says).keys()):
                yield edge.tokens + tokens, edge.cost + cost


@pytest.mark.parametrize("seed", range(40))
def test_routes_are_the_paths_within_the_slack(seed):
    rng = random.Random(seed)
    lattice = random_lattice(rng)
    router = Router(lattice)
    for _ in range(8):
        held = set(rng.sample(SLOTS, rng.randint(1, 4)))
        costs = dict(every_path(lattice, held, FIRST_NODE, held))
        routes = router.routes(parse_act(f"inform({', '.join(f'{slot}=x' for slot in sorted(held))})"))
        assert routes.exist == bool(costs)
        if costs:
            dearest = min(costs.values()) + lattice.slack + 1e-6
            expected = {tokens for tokens, cost in costs.items() if cost <= dearest}
            assert set(paths_of(routes)) == expected


def test_more_slots_than_a_machine_word_has_bits_are_said_in_their_order():
    slots = [f"s{number}" for number in range(70)]
    edges = [Edge(at + 2, at + 3, (slot,), ((slot, ANY),), (), 0.1) for at, slot in enumerate(slots)]
    edges += [Edge(FIRST_NODE, 2, (), (), (), 0.0), Edge(72, LAST_NODE, (), (), (), 0.0)]
    routes = Router(Lattice(tuple(edges), tuple(slots))).routes(parse_act(f"inform({'=x, '.join(slots)}=x)"))
    assert paths_of(routes) == [tuple(slots)]


def test_a_loop_that_says_nothing_is_not_walked():
    hops = [(FIRST_NODE, 2, "a", (("a", ANY),)), (2, 3, ",", ()), (3, 2, "and", ()), (3, LAST_NODE, ".", ())]
    edges = tuple(Edge(source, target, (word,), says, (), 0.0) for source, target, word, says in hops)
    routes = Router(Lattice(edges, ("a",), slack=1.0)).routes(parse_act("inform(a=x)"))
    assert paths_of(routes) == [("a", ",", ".")]
