"""Every table of docs/speed.md, each row beside its peer. Run it on a machine with nothing else to do.

python -m benchmarks.speed CORPORA [--runs runs]
"""

import argparse
import subprocess
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="Keeps the trained models.")
    options = parser.parse_args()
    parts = {
        "generation_speed": [options.corpora, "--runs", options.runs],
        "throughput": [],
        "training_speed": [options.corpora],
        "commands": ["--folder", options.runs / "commands"],
    }
    for name, arguments in parts.items():
        print(f"\n## {name}\n", flush=True)
        # A process each, since torch's thread settings and a grown heap would carry over.
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)


if __name__ == "__main__":
    main()
