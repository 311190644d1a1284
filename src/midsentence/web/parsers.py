"""The models that clients may choose, by name only."""

from contextlib import suppress
from importlib.util import find_spec

from anyio import Lock, to_thread

from midsentence.errors import InputError, ModelError
from midsentence.parser import PAPER_NETWORKS, Parser, load

_WARM_UP = "Send fifty dollars tomorrow at seven, no sorry, sixty dollars. Never mind."  # values and corrections


class Parsers:
    def __init__(self, model: str | None, region: str | None) -> None:
        self.default = model if model in PAPER_NETWORKS else "custom" if model else "english"
        self.names = list(dict.fromkeys([self.default, "english", *(PAPER_NETWORKS if find_spec("numba") else ())]))
        self._region = region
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

    def _load(self, model: str | None) -> Parser:
        """A parser loads some of its parts on first use, which would hold up every speaker, so they are used now."""
        parser = load(model, region=self._region)
        if model not in PAPER_NETWORKS:
            stream = parser.stream()
            for word in _WARM_UP.split():
                stream.feed(word)
            parser.turn(_WARM_UP)
            with suppress(ModelError):  # not every model has learned to predict words
                stream.next_words()
        return parser
