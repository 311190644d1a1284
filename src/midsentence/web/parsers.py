"""The models that clients may choose, by name only, and the threads for work that would hold other clients up."""

import json
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from midsentence.errors import InputError
from midsentence.parser import PAPER_NETWORKS, Parser, load

Result = TypeVar("Result")
Record = dict[str, Any]
_THREADS = 4


class Parsers:
    def __init__(self, model: str | None) -> None:
        self.default = model if model in PAPER_NETWORKS else "custom" if model else "english"
        self.names = list(dict.fromkeys([self.default, "english", *(PAPER_NETWORKS if find_spec("numba") else ())]))
        self._load = cache(lambda name: load({"english": None, "custom": model}.get(name, name)))
        self._load(self.default)
        self._limiter = CapacityLimiter(_THREADS)

    async def named(self, name: object) -> Parser:
        if name and name not in self.names:
            raise InputError(f"model must be one of {', '.join(self.names)}")
        return self._load(self.default) if name in (None, self.default) else await self.aside(lambda: self._load(name))

    async def aside(self, work: Callable[[], Result]) -> Result:
        return await to_thread.run_sync(work, limiter=self._limiter)


def json_object(data: str | bytes) -> Record:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    return record


def field(record: Record, name: str, kind: type[Result], default: Result | None = None) -> Result:
    value = record.get(name, default)
    if type(value) is not kind:
        raise InputError(f"{name} must be {({str: 'text', int: 'a whole number', bool: 'true or false'})[kind]}")
    return value
