"""The models that clients may choose, by name only."""

from functools import partial
from importlib.util import find_spec

from anyio import Lock, to_thread

from midsentence.errors import InputError
from midsentence.parser import PAPER_NETWORKS, Parser, load


class Parsers:
    def __init__(self, model: str | None, region: str | None) -> None:
        self.default = model if model in PAPER_NETWORKS else "custom" if model else "english"
        self.names = list(dict.fromkeys([self.default, "english", *(PAPER_NETWORKS if find_spec("numba") else ())]))
        self._load = partial(load, region=region)
        self._loaded = {self.default: self._load(model or None)}
        self._loading = Lock()

    async def named(self, name: object) -> Parser:
        """None stands for the default. The others are loaded when they are first asked for."""
        name = self.default if name is None else name
        if not isinstance(name, str) or name not in self.names:
            raise InputError(f"model must be one of {', '.join(self.names)}")
        if name not in self._loaded:
            async with self._loading:
                if name not in self._loaded:
                    self._loaded[name] = await to_thread.run_sync(self._load, None if name == "english" else name)
        return self._loaded[name]
