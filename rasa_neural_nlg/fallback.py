"""What is said when the network does not speak: the author's own text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .acts import ANY, DialogueAct, Item, value_key
from .bot.jinja import JinjaError, render_jinja, with_gaps
from .bot.project import Response
from .bot.scripts import Script
from .bot.templates import fillable, render_like_rasa
from .bot.variations import Variation
from .examples import Example
from .language.address import without_address
from .language.values import as_given
from .language.wording import Wording
from .plan import Option, Plan, Reason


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
    response: Response, variations: Sequence[Variation], script: Script | None, plan: Plan
) -> Plan:
    """A variation, or a whole example where the variations would leave a gap or speak of another case."""
    values, reason = plan.values, plan.reason
    options = []
    for variation in variations:
        try:
            options.append(Option(_wording(variation, values), [variation]))
        except JinjaError:
            options.append(Option(Wording.plain(with_gaps(variation.text)), [variation]))
            reason = Reason.JINJA_ERROR
    if script and plan.act:
        has_whole = any(each.wording.literals != ("",) and not _gaps(each, values) for each in options)
        if script.condition or (script.composes and not has_whole):
            options = [
                Option(each.wording, variations) for each in _examples(response, script, plan.act)
            ] or options
    fewest = min(len(_gaps(option, values)) for option in options)
    options = [option for option in options if len(_gaps(option, values)) == fewest]
    unset = _gaps(options[0], values)
    if script and reason is Reason.REQUIRED_UNSET:
        unset = tuple(slot for slot in script.slots if slot in script.required and values.get(slot) is None)
    if unset and response.entry and response.entry.otherwise:
        # The variation's buttons and image belong to the text that could not be said.
        options = [Option(response.entry.otherwise, [response.blank])]
    elif script and len(options) > 1:
        options = _fullest(options, values)
    return replace(plan, options=options, unset=unset, reason=Reason.REQUIRED_UNSET if unset else reason)


def _wording(variation: Variation, values: Mapping[str, object]) -> Wording:
    if variation.is_jinja:  # the author's own program decides the grammar
        wording, printed = render_jinja(variation.text, values)
        return Wording.plain(wording.interleave(map(as_given, printed.values())))
    wording = fillable(variation.text, values)
    for slot in wording.slots:
        if values.get(slot) in (None, ""):
            wording = without_address(wording, slot) or wording
    return wording


def _examples(response: Response, script: Script, act: DialogueAct) -> list[Example]:
    """Of the examples that are true of the act as they stand, those that say most of it."""
    usable = [each for each in script.examples if script.is_current(each)]
    allowed = [each for each in usable if not response.forbidden_in(each.wording)]
    # A condition's examples have no variation to fall back on, so `never` only narrows them.
    usable = allowed or (usable if script.condition else [])
    wanted = act.named()
    true = [each for each in usable if _is_true(each, wanted)]
    most = max((len(each.slots) for each in true), default=0)
    if true or not script.condition:
        return [each for each in true if len(each.slots) == most]
    return [each for each in usable if not each.worded]


def _is_true(example: Example, wanted: Mapping[str, Item]) -> bool:
    return all(
        slot in wanted and (item.value == ANY or item.value == value_key(wanted[slot].value))
        for slot, item in example.act.named().items()
    )


def _gaps(option: Option, values: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(slot for slot in option.wording.slots if values.get(slot) is None))


def _fullest(options: list[Option], values: Mapping[str, object]) -> list[Option]:
    """Without those that say only part of what another says."""
    said = [{slot for slot in each.wording.slots if values.get(slot) not in ("", [])} for each in options]
    return [each for each, slots in zip(options, said, strict=True) if not any(slots < more for more in said)]
