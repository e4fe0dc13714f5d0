"""Numbers and amounts of money as text."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from .formats import find_locale

# No leading zero and no grouping: "007" is a code, and "1,500" differs by language.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,20})?")
_MOST_TYPED_DIGITS = 12
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_GROUPED = re.compile(r"[0-9]{1,18}(?:[., '][0-9]{1,3}){1,6}")
_CENT = Decimal("0.01")


def as_number(value: object) -> Decimal | None:
    """A number of ordinary size, or text that is plainly one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if isinstance(value, str):
        return Decimal(value) if _NUMBER.fullmatch(value) else None
    if not abs(value) < 1e18:
        return None
    return Decimal(in_digits(value) if isinstance(value, float) else value)


def in_digits(value: float) -> str:
    """A finite float with no exponent, and without the noise that arithmetic leaves: 0.1 + 0.2 is "0.3"."""
    number = Decimal(repr(value + 0.0))  # adding zero takes the sign off -0.0
    if not value.is_integer() and len(number.as_tuple().digits) > _MOST_TYPED_DIGITS:
        number = Decimal(f"{round(value, 10) + 0.0:.15g}")
    return f"{number:f}"


def _rounded(amount: Decimal, digits: int) -> Decimal:
    """Half-up, as tills do. A price for each unit is not rounded to nothing."""
    if abs(amount) < _CENT and (small := _WIDE.quantize(amount, Decimal("1e-8"))):
        return small.normalize()
    return _WIDE.plus(_WIDE.quantize(amount, Decimal(1).scaleb(-digits)))


def as_amount(value: object) -> str | None:
    """For text that brings its own currency sign. None where the value is no number."""
    if (amount := as_number(value)) is None:
        return None
    # Text has the digits that its author chose, and a rate such as 0.015 has no others to spare.
    is_exact = isinstance(value, str) or (abs(amount) < 1 and amount == round(amount, 4))
    if amount == amount.to_integral_value():
        return value if isinstance(value, str) and not value.endswith(".0") else str(int(amount))
    if is_exact and amount != _WIDE.quantize(amount, _CENT):
        return f"{amount:f}"
    return f"{_rounded(amount, 2):f}"


def format_number(value: object, currency: str | None, language: str) -> str | None:
    """As money if there is a currency. None where the value is no number."""
    if currency and isinstance(value, str) and _GROUPED.fullmatch(value) and as_number(value) is None:
        # "1,204" is two different amounts in two languages, so its digits stay as they are.
        return (one := format_number(1, currency, language)) and re.sub(r"\d(?:\D\d+)?", value, one, count=1)
    if (number := as_number(value)) is None or not (locale := find_locale(language)):
        return None
    from babel import numbers

    try:
        if currency is None:
            return numbers.format_decimal(number, locale=locale, decimal_quantization=False)
        amount = _rounded(number, numbers.get_currency_precision(currency))
        return numbers.format_currency(
            amount, currency, locale=locale, decimal_quantization=abs(amount) >= _CENT
        )
    except ArithmeticError:  # more digits than a Decimal holds
        return None
