"""What is said where no reply is composed: `otherwise`, or the variation as it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from .acts import ANY
from .bot.fields import COUNT
from .bot.jinja import JinjaError, render_jinja, with_gaps
from .bot.messages import with_given
from .bot.response import Response
from .bot.scripts import Script
from .bot.templates import fillable, render_like_rasa
from .bot.variations import Variation
from .bot.written_examples import WrittenExample
from .compose.composer import Composer
from .compose.kept import sentences_in
from .compose.material import Material, Passage, key_among
from .compose.versions import passage_of, spellings
from .generator.choices import Choices
from .language.address import without_address
from .language.wording import Wording
from .plan import Option, Plan, Reason

_Kept = tuple[tuple[Passage, ...], ...]


def rasa_text(variation: Variation, values: Mapping[str, object]) -> str:
    """The variation's text as Rasa's own generator fills it."""
    if not variation.is_jinja:
        return render_like_rasa(variation.text, values)
    try:
        wording, printed = render_jinja(variation.text, values)
    except JinjaError:
        return with_gaps(variation.text)
    return wording.interleave(map(str, printed.values()))


def template_plan(
    response: Response, variations: Sequence[Variation], script: Script | None, plan: Plan, choices: Choices
) -> Plan:
    """`script` is None where the variations keep their own wording."""
    values, reason = _without_worded(response, plan.values), plan.reason
    kept = script.material.kept if script and script.composes else response.writing.kept_always
    options, shortened = [], []
    for variation in (each for each in variations if not each.only_lends):
        try:
            written = _wording(variation, values)
        except JinjaError:
            written, reason = Wording.plain(with_gaps(variation.text)), Reason.JINJA_ERROR
        wording = _unaddressed(written, values)
        shortened.append(wording != written)
        if kept and variation.text:
            wording = _alone(response, passage_of(wording), kept, values, choices)
        options.append(Option(wording, [variation]))
    # A greeting that was written without a name is better than one that lost it.
    whole = [each for each, is_short in zip(options, shortened, strict=True) if not is_short]
    options = whole if any(not _gaps(each, values) for each in whole) else options
    # The variation speaks of another case than an example with `when`, and may say its opposite.
    if script and (script.condition or not options):
        general = [each for each, _ in script.writing.wholes(script.condition) if _is_for(each, script, plan)]
        texts = (_alone(response, each.passage, kept, values, choices) for each in general)
        own = [Option(_without_empty_list(each, values), variations) for each in texts]
        options = own or options
    if not options:
        return replace(plan, reason=Reason.NO_VARIATION)
    fewest = min(len(_gaps(option, values)) for option in options)
    options = [option for option in options if len(_gaps(option, values)) == fewest]
    gaps = _gaps(options[0], values)
    unset = tuple(slot for slot in gaps if plan.values.get(slot) is None)
    if script and reason is Reason.REQUIRED_UNSET:
        unset = tuple(slot for slot in script.slots if slot in script.required and values.get(slot) is None)
    if (gaps or unset or reason is Reason.NO_CANDIDATE) and response.entry and response.entry.otherwise:
        # The variation's buttons and image belong to the text that could not be said.
        otherwise = _alone(
            response, response.entry.otherwise.passage, response.writing.kept_always, values, choices
        )
        options = [Option(otherwise, [response.blank])]
    elif script and len(options) > 1:
        options = _fullest(options, values)
    said = {slot for slot in options[0].wording.slots if values.get(slot) is not None}
    held = plan.act.named() if plan.act and plan.reason is Reason.NO_CANDIDATE and not unset else {}
    return replace(
        plan,
        values=values,
        options=options,
        unset=unset,
        unsaid=tuple(
            slot for slot in held if slot not in said and not (script and slot in script.material.tested)
        ),
        reason=Reason.REQUIRED_UNSET if unset else reason,
    )


def with_always(
    response: Response, wording: Wording, values: Mapping[str, object], choices: Choices
) -> Wording:
    kept = response.writing.kept_always
    return _alone(response, passage_of(wording), kept, values, choices) if kept else wording


def _without_worded(response: Response, values: Mapping[str, object]) -> Mapping[str, object]:
    """A value that has wording of its own is a gap, as "in the dontcare" would be worse. A label will do."""
    if not response.entry:
        return values
    writing = response.writing
    hidden = {
        slot: None
        for slot, key in writing.worded
        if values.get(slot) is not None and key_among(values[slot], {key}) == key
        if not (slot in writing.style.slots and key in writing.style.slots[slot].labels)
    }
    return {**values, **hidden}


def _is_for(example: WrittenExample, script: Script, plan: Plan) -> bool:
    held = dict(script.composer.held(plan.act)) if plan.act else {}
    return all(held.get(slot) == key for slot, key in example.values)


def _alone(
    response: Response, passage: Passage, kept: _Kept, values: Mapping[str, object], choices: Choices
) -> Wording:
    """One text and the sentences that every reply has, with a gap for any slot that it cannot do without."""
    writing = response.writing
    composer = _composer_for(passage, kept, writing.worded, writing.language)
    material = composer.material
    held = {
        slot: material.key_of(slot, values[slot])
        for slot in material.slots
        if values.get(slot) not in (None, "", [])
    }
    held = {
        slot: ANY if slot in material.required and (slot, key) in material.worded else key
        for slot, key in held.items()
    }
    ruled_out = choices.chooser(composer).ruled_out(values, writing.style)
    allowed = composer.compose(dict.fromkeys(material.required, ANY) | held, most=1, ruled_out=ruled_out)
    return next(iter(allowed.costs), None) or spellings(passage, writing.language)[0][0]


@lru_cache(maxsize=1024)
def _composer_for(
    passage: Passage, kept: _Kept, worded: frozenset[tuple[str, str]], language: str
) -> Composer:
    whole = [Passage(passage.text), *(group[0] for group in kept)]
    slots = [slot for each in whole for _, said in spellings(each, language) for slot, _ in said]
    required = frozenset(
        slot for each in whole for one in sentences_in(each, language) for slot in one.plain.slots
    )
    material = Material(
        (whole[0],),
        tuple(dict.fromkeys(slots)),
        required,
        required,
        language,
        kept,
        worded=worded,
        joins=False,
    )
    return Composer(material)


def _wording(variation: Variation, values: Mapping[str, object]) -> Wording:
    if variation.is_jinja:  # the author's own program decides the grammar
        return Wording.plain(with_given(*render_jinja(variation.text, values)))
    return _without_empty_list(fillable(variation.text, values), values)


def _without_empty_list(wording: Wording, values: Mapping[str, object]) -> Wording:
    """ "I found 0 pairs: …." says no more than "I found 0 pairs." """
    literals, slots = wording.literals, wording.slots
    for at, slot in enumerate(slots):
        if (
            (count := f"{slot}.{COUNT}") in slots
            and values.get(count) == 0
            and literals[at].rstrip().endswith(":")
        ):
            closed = literals[at].rstrip()[:-1].rstrip() + (literals[at + 1] or ".")
            return Wording((*literals[:at], closed, *literals[at + 2 :]), slots[:at] + slots[at + 1 :])
    return wording


def _unaddressed(wording: Wording, values: Mapping[str, object]) -> Wording:
    for slot in wording.slots:
        if values.get(slot) in (None, ""):
            wording = without_address(wording, slot) or wording
    return wording


def _gaps(option: Option, values: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(slot for slot in option.wording.slots if values.get(slot) is None))


def _fullest(options: list[Option], values: Mapping[str, object]) -> list[Option]:
    """Without those that say only part of what another says."""
    said = [{slot for slot in each.wording.slots if values.get(slot) not in ("", [])} for each in options]
    return [each for each, slots in zip(options, said, strict=True) if not any(slots < more for more in said)]
