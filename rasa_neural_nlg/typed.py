"""A slot's value as a person types it, at the command line or in the playground."""

import json


def typed_value(text: str) -> object:
    """JSON where it is JSON, and else the text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    # 12.50 and 1e5 would not be copied as they were typed.
    return text if isinstance(value, float) and str(value) != text else value
