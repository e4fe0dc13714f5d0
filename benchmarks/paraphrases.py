"""A made-up corpus about records, in which every sentence is right and most values are said in many ways.

    python -m benchmarks.paraphrases FOLDER [--model DIR] [--split test]

Writes the corpus to FOLDER. With a model that was trained on it, counts that model's slot errors, by
the very lists from which the sentences were made. Acts are in ViGGO's notation.
"""

import argparse
import csv
import random
import re
from pathlib import Path

from rasa_neural_nlg.acts import DialogueAct, entries_of, parse_act
from rasa_neural_nlg.generator.generator import Generator

# Each way is rarer than the one before it. The last few come once or twice in 5,000 sentences.
PRAISE = {
    "excellent": "excellent|superb|brilliant|outstanding|flawless|stunning|first-rate|magnificent|sublime|"
    "peerless",
    "good": "good|enjoyable|solid|pleasant|far from bad|likeable|fine|worthwhile|appealing|agreeable",
    "average": "average|decent|middling|okay|not that good|passable|so-so|ordinary|tolerable|unremarkable",
    "poor": "poor|bad|awful|dull|far from good|weak|dreadful|tiresome|lousy|abysmal",
}
FEELING = {
    "excellent": "loved|adored|raved about|treasured|could not get enough of|were blown away by|worshipped",
    "good": "liked|enjoyed|had fun with|were fond of|warmed to|took to|appreciated",
    "average": "did not mind|shrugged at|were lukewarm about|half liked|put up with|were unmoved by",
    "poor": "hated|disliked|never liked|could not stand|loathed|regretted buying|were let down by",
}
AUDIENCE = {
    "A (for All Ages)": "rated A (for All Ages)|fit for everyone|rated A|safe for the whole family|clean",
    "T (for Teens)": "rated T (for Teens)|meant for teens|rated T|aimed at teenagers|for thirteen and up",
    "X (for Adults)": "rated X (for Adults)|for adults only|rated X|explicit|not for children",
}
GENRES = {
    "rock": "rock|rocking", "folk rock": "folk rock|folk-rock", "folk": "folk|folksy", "jazz": "jazz|jazzy",
    "soul": "soul|soulful", "rap/hip hop": "rap|hip hop", "electronic": "electronic|techno|synth",
    "rhythm and blues": "rhythm and blues|RnB", "blues": "blues|bluesy", "classical": "classical|orchestral",
    "country": "country", "reggae": "reggae|dub", "metal": "metal|heavy metal", "indie": "indie|independent",
}  # fmt: skip
MEDIA = {"on_vinyl": "vinyl", "on_cd": "CD", "on_tape": "tape"}
HAS = {
    "yes": "is out on|is sold on|comes on|can be had on",
    "no": "is not out on|never came out on|is not sold on",
}
SHAPES = {
    "inform": ["{title} is {record}{facts}.", "{title}, {record}, is worth a mention{facts}."],
    "suggest": ["Have you heard {title}? It is {record}{facts}.", "Try {title}, {record}{facts}."],
    "verify": ["You said that you {feeling} {title}. Do you often play {record}{facts}?"],
    "ask_why": ["Why is it that you {feeling} {title}, {record}{facts}?"],
}
_NAMES = [
    "Blue Red Paper Silent Iron Wild Last Golden Hollow Neon Hello, Little",
    "Moon River Garden Engine Mile Choir Harbour Year",
]
_LABELS = [
    "Acorn Sound",
    "Bright Disc",
    "Cellar Tapes",
    "Delta Nine",
    "Echo Yard",
    "Fathom",
    "Glasshouse",
] + [f"Studio {n}" for n in range(20, 40)]


def _way(ways: str, rng: random.Random) -> str:
    options = ways.split("|")
    return rng.choices(options, [0.6**at for at in range(len(options))])[0]


def _record(rng: random.Random) -> dict[str, str]:
    media = rng.choices(["yes", "no"], k=3)
    return {
        "title": " ".join(rng.choice(words.split()) for words in _NAMES),
        "label": rng.choice(_LABELS),
        "due": f"{rng.choice(['May', 'June', 'March'])} {rng.randint(1, 28)}, {rng.randint(1990, 2020)}",
        "rating": rng.choice([*PRAISE]),
        "audience": rng.choice([*AUDIENCE]),
        "genres": ", ".join(sorted(rng.sample([*GENRES], rng.randint(1, 3)))),
        **dict(zip(MEDIA, [media[0], media[0], media[2]] if rng.random() < 0.7 else media, strict=True)),
    }


def example(record: dict[str, str], rng: random.Random) -> tuple[str, list[str]]:
    """An act about the record, and three sentences for it."""
    if rng.random() < 0.02:
        slot = rng.choice(["rating", "genres"])
        return f"ask({slot}[])", [f"Which {slot} do you {verb}?" for verb in ("go for", "look for", "prefer")]
    kind = rng.choices([*SHAPES], [5, 2, 2, 1])[0]
    groups = [
        ["label"],
        ["due"],
        ["rating"],
        ["audience"],
        ["genres"],
        ["genres"],
        ["on_vinyl", "on_cd"],
        ["on_cd"],
        ["on_tape"],
    ]
    given = {
        "title",
        *(
            slot
            for group in rng.sample(groups, rng.randint(1, 5 if kind == "inform" else 2))
            for slot in group
        ),
    }
    slots = {
        slot: value
        for slot, value in record.items()
        if slot in given or (slot == "rating" and "feeling" in SHAPES[kind][0])
    }
    act = f"{kind}({', '.join(f'{slot}[{value}]' for slot, value in slots.items())})"
    return act, [_sentence(rng.choice(SHAPES[kind]), slots, rng) for _ in range(3)]


def _sentence(shape: str, slots: dict[str, str], rng: random.Random) -> str:
    genres = [_way(GENRES[entry], rng) for entry in entries_of(slots.get("genres"))]
    rng.shuffle(genres)
    facts = [f"{_way('is from|was put out by', rng)} {slots['label']}"] if "label" in slots else []
    facts += [f"is due on {slots['due']}"] if "due" in slots else []
    facts += [f"is {_way(AUDIENCE[slots['audience']], rng)}"] if "audience" in slots else []
    facts += [f"has a touch of {genres.pop()}"] if len(genres) > 1 and rng.random() < 0.3 else []
    for value, joint in (("yes", " and "), ("no", " or ")):
        if media := [word for slot, word in MEDIA.items() if slots.get(slot) == value]:
            facts.append(f"{_way(HAS[value], rng)} {joint.join(rng.sample(media, len(media)))}")
    words = [" and ".join(genres) if "folk" in genres or rng.random() < 0.3 else " ".join(genres)]
    if "rating" in slots and "feeling" not in shape:
        praise = _way(PRAISE[slots["rating"]], rng)
        words, facts = (
            ([praise, *words], facts)
            if " " not in praise and rng.random() < 0.6
            else (words, [*facts, f"is {praise}"])
        )
    rng.shuffle(facts)
    record = " ".join(filter(None, [*words, _way("record|album", rng)]))
    return shape.format(
        title=slots["title"],
        record=f"{'an' if record[0] in 'aeiouR' else 'a'} {record}",
        feeling=_way(FEELING[slots.get("rating", "good")], rng),
        facts="".join(
            f"{rng.choice([', and it', '. It', ', but it']) if at else ' that'} {fact}"
            for at, fact in enumerate(facts)
        ),
    )


def write_corpus(folder: Path, acts: int = 1700) -> None:
    """Each split is about records of its own."""
    rng = random.Random(0)
    folder.mkdir(parents=True, exist_ok=True)
    for split, count in (("train", acts), ("valid", acts // 7), ("test", acts // 5)):
        records = [_record(rng) for _ in range(100)]
        with (folder / f"{split}.csv").open("w", encoding="utf-8", newline="") as file:
            examples = (example(rng.choice(records), rng) for _ in range(count))
            csv.writer(file).writerows(
                [("mr", "ref"), *((act, text) for act, texts in examples for text in texts)]
            )


def errors(act: DialogueAct, text: str) -> tuple[int, set[tuple[str, str]]]:
    """How many values the act has, and those that only the act or only the text has."""
    wanted = {
        (slot, str(each))
        for _, slot, value in act
        if value
        for each in (entries_of(value) if slot == "genres" else [value])
    }
    said = {claim for claim in wanted if claim[0] in ("title", "label", "due") and claim[1] in text}
    for _, value in said:
        text = text.replace(value, "_")
    tables = (("rating", PRAISE), ("rating", FEELING), ("audience", AUDIENCE), ("genres", GENRES))
    meanings = {
        way: (slot, value)
        for slot, table in tables
        for value, ways in table.items()
        for way in ways.split("|")
    }
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    said |= {meanings[way] for way in re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", text)}
    for value, ways in HAS.items():
        for media in re.findall(rf"(?:{ways})((?: (?:and|or|{'|'.join(MEDIA.values())})\b)+)", text):
            said |= {(slot, value) for slot, word in MEDIA.items() if word in media}
    return len(wanted), wanted ^ said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    write_corpus(arguments.folder)
    if arguments.model:
        with (arguments.folder / f"{arguments.split}.csv").open(encoding="utf-8") as file:
            acts = list(dict.fromkeys(parse_act(row["mr"]) for row in csv.DictReader(file)))
        texts = ["".join(each) for each in Generator.load(arguments.model).sentences(acts)]
        counts = list(map(errors, acts, texts))
        for act, text, (_, faults) in zip(acts, texts, counts, strict=True):
            if faults:
                print(act, text, sorted(faults), sep="\n  ")
        print(f"{sum(len(faults) for _, faults in counts)} errors in {sum(n for n, _ in counts)} values")


if __name__ == "__main__":
    main()
