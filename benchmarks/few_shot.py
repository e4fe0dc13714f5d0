"""FewShotWOZ, from its 50 examples a domain, with every draft approved unread.

python -m benchmarks.few_shot CORPORA
"""

import argparse
import json
import tempfile
from pathlib import Path

from tests.harness import rasa_nlg

DOMAINS = ("restaurant", "hotel", "tv", "laptop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    arguments = parser.parse_args()
    print("| Domain | BLEU | Slot error |\n|---|---|---|")
    for domain in DOMAINS:
        corpus = arguments.corpora / "fewshotwoz" / domain
        with tempfile.TemporaryDirectory() as model:
            rasa_nlg("train", corpus, "--out", model, "--approve-all")
            score = json.loads(rasa_nlg("evaluate", corpus, "--model", model, "--json", "--no-meteor").stdout)
        print(f"| {domain} | {score['bleu']:.1f} | {score['slot_error']['rate']:.2%} |", flush=True)


if __name__ == "__main__":
    main()
