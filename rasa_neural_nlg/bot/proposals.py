"""The part of nlg.proposals.yml that serving and training need: the approved examples."""

from pathlib import Path

from .written_examples import WrittenExample, read_example
from .yaml_file import Mapping, read_yaml

PROPOSALS_FILE = "nlg.proposals.yml"


def read_approved(folder: Path) -> dict[str, tuple[WrittenExample, ...]]:
    """By response."""
    path = folder / PROPOSALS_FILE
    if not path.exists():
        return {}
    proposals = read_yaml(path, expand_variables=False).section("proposals")
    return {
        name: tuple(
            read_example(entry, place, extra_keys=("origin", "count", "status"))
            for entry, place in proposals.entries(name)
            if isinstance(entry, Mapping) and entry.get("status") == "approved"
        )
        for name in proposals
    }
