"""Finds parts of the domain that Rasa will not take."""

from collections.abc import Iterator

from ..bot.archive import is_archive
from ..bot.domain import Domain
from ..bot.yaml_file import Mapping
from .findings import Finding


def check_refusals(domain: Domain) -> Iterator[Finding]:
    for name, variations in domain.responses.items():
        # An archive also holds Pro's built-in responses, which may ask to be rephrased.
        for variation in (each for each in variations if not is_archive(each.place.path)):
            metadata = variation.fields.get("metadata")
            if isinstance(metadata, Mapping) and metadata.get("rephrase"):
                problem = f"Rasa Pro refuses 'rephrase' in {name} unless its LLM rephraser is the NLG"
                yield Finding(metadata.at("rephrase"), f"{problem}. Remove it.", is_certain=True)
