"""The JSON that recognisers write.

Each maker has a module with two functions: `recognises(record)`, true only of that maker's records, and
`read(records)`, which gives their entries. `documents.py` lists the modules.
"""

from typing import Any

Record = dict[str, Any]


def folded(record: Record) -> Record:
    """With keys in lower case and no underscores, for makers whose clients spell them in several ways."""
    return {key.lower().replace("_", ""): value for key, value in record.items()}


def first_of(record: Record, key: str) -> Record:
    """The first record in the list under `key`, or an empty one if that is not what it holds."""
    items = record.get(key)
    return items[0] if isinstance(items, list) and items and isinstance(items[0], dict) else {}
