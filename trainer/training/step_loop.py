"""Rewrites a step graph, of any architecture, to read whole sentences in one call.

The new graph has the same inputs and outputs. For a state of B rows it takes T * B tokens, position by
position. At these sizes a call costs by its number of operators, so only those that lead from one state to
the next are put in the loop. The rest, such as the embedding and the output layer, run once on all rows.
"""

from collections.abc import Collection, Iterable, Sequence

import onnx
from onnx import GraphProto, NodeProto, compose, helper

_INSIDE = "loop/"


def _needed(nodes: Sequence[NodeProto], wanted: Iterable[str], given: Collection[str]) -> list[NodeProto]:
    """The nodes that compute the wanted values from the given ones, in their order."""
    missing, found = set(wanted).difference(given), []
    for node in reversed(nodes):
        if missing.intersection(node.output):
            found.append(node)
            missing |= set(node.input).difference(given, [""])
    return found[::-1]


def _read_by(nodes: Iterable[NodeProto]) -> set[str]:
    return {name for node in nodes for name in node.input}


def _known_ahead(step: GraphProto, states: Collection[str]) -> list[str]:
    """The values that have a row for each token and do not depend on the state."""
    dependent = set(states)
    for node in step.node:
        if dependent.intersection(node.input):
            dependent.update(node.output)
    shapes = {each.name: each.type.tensor_type.shape.dim for each in (*step.input, *step.value_info)}
    # A memory of more than two axes comes with one row, for the graph to broadcast.
    ahead = [each.name for each in step.input if len(shapes[each.name]) <= 2]
    batch = shapes["tokens"][0].dim_param
    ahead += [name for name, axes in shapes.items() if axes and axes[0].dim_param == batch]
    return [name for name in dict.fromkeys(ahead) if name not in dependent]


def _reshaped(source: str, target: str, first_axes: str, replaced: int) -> list[NodeProto]:
    return [
        helper.make_node("Shape", [source], [f"{target}/rest"], start=replaced),
        helper.make_node("Concat", [first_axes, f"{target}/rest"], [f"{target}/shape"], axis=0),
        helper.make_node("Reshape", [source, f"{target}/shape"], [target]),
    ]


def looped(graph: bytes) -> bytes:
    model = onnx.shape_inference.infer_shapes(graph)
    step = model.graph
    following = [each.name for each in step.output[1:]]
    states = [name.removeprefix("next_") for name in following]
    types = {each.name: each.type.tensor_type for each in (*step.input, *step.value_info, *step.output)}

    def declared(name: str, like: str | None = None) -> onnx.ValueInfoProto:
        _, *axes = (kind := types[like or name]).shape.dim
        sizes = ["sentences", *(axis.dim_value or None for axis in axes)]
        return helper.make_tensor_value_info(name, kind.elem_type, sizes)

    ahead = _known_ahead(step, states)
    inside = _needed(step.node, following, ahead)
    scanned = [name for name in ahead if name in _read_by(inside)]
    before = _needed(step.node, scanned, ())
    after = [node for node in _needed(step.node, ["scores"], following) if node not in before]
    kept = [name for name in (*states, *following) if name in _read_by(after)]

    copies = [helper.make_node("Identity", [name], [f"{name}/copy"]) for name in kept]
    body = helper.make_graph(
        [*inside, *copies],
        "position",
        [declared(name) for name in (*states, *scanned)],
        [*map(declared, following), *(declared(f"{name}/copy", name) for name in kept)],
        [each for each in step.initializer if each.name in _read_by(inside)],
    )
    compose.add_prefix_graph(body, _INSIDE, inplace=True)
    for node in after:
        node.input[:] = [f"{name}/rows" if name in kept else name for name in node.input]
    nodes = [
        *before,
        helper.make_node("Constant", [], ["any"], value_ints=[-1]),
        helper.make_node("Shape", states[:1], ["sentences"], end=1),
        helper.make_node("Concat", ["any", "sentences"], ["positions"], axis=0),
        *(node for name in scanned for node in _reshaped(name, f"{name}/positions", "positions", 1)),
        helper.make_node(
            "Scan",
            [*states, *(f"{name}/positions" for name in scanned)],
            [*following, *(f"{name}/positions" for name in kept)],
            body=body,
            num_scan_inputs=len(scanned),
        ),
        *(node for name in kept for node in _reshaped(f"{name}/positions", f"{name}/rows", "any", 2)),
        *after,
    ]
    weights = [each for each in step.initializer if each.name in _read_by(nodes)]
    model.graph.CopyFrom(helper.make_graph(nodes, step.name, step.input, step.output, weights))
    return model.SerializeToString()
