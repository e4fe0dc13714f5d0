"""The lines that `train`, `import` and `suggest` print about drafts. None quotes what was left out."""

import shlex
from collections import Counter
from pathlib import Path

from rasa_neural_nlg.bot.proposals import EXAMPLES, NEW_RESPONSES

from .draft import Flaw
from .ledger import Ledger

_NAMED = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def left_out(omissions: Counter[tuple[Flaw, str]], unit: str) -> list[str]:
    """One line for each cause, with the responses that it struck most."""
    by_flaw: dict[Flaw, Counter[str]] = {}
    for (flaw, name), count in sorted(omissions.items(), key=lambda pair: (pair[0][0].value, pair[0][1])):
        by_flaw.setdefault(flaw, Counter())[name.split(" when ")[0]] += count
    lines = [f"Left out {counted(omissions.total(), unit)}:"] if omissions else []
    for flaw, counts in sorted(by_flaw.items(), key=lambda pair: -pair[1].total()):
        names = [name for name, _ in counts.most_common() if name and flaw is not Flaw.UNCHANGED]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        where = f" ({', '.join(names[:_NAMED])}{more})" if names else ""
        lines.append(f"{counts.total():>9,}  {flaw.value}{where}")
    return lines


def waiting_notice(folder: Path) -> list[str]:
    """Of the drafts that are new wording. Edits are told of by how many replies lack something."""
    ledger = Ledger(folder)
    count = sum("of" not in each.fields for each in ledger.waiting(EXAMPLES) + ledger.waiting(NEW_RESPONSES))
    notice = f"Waiting for your answer: {counted(count, 'proposal')}."
    return [f"{notice} Run: rasa-nlg approve {shlex.quote(str(folder))}"] if count else []
