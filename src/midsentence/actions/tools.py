"""Finds the calls of a user's functions that a turn asks for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from midsentence.actions.beliefs import Setting
from midsentence.actions.checking import Objection, objections
from midsentence.actions.definitions import read_definition
from midsentence.actions.matching import Matcher
from midsentence.actions.requests import Request, find_requests
from midsentence.actions.sheet import Sheet, sheet_of
from midsentence.actions.speech import Speech, hear
from midsentence.arguments import checked_text, several
from midsentence.docstrings import documented
from midsentence.engine.protocol import Model
from midsentence.errors import InputError

MOST_TOOLS = 500
_UNREQUESTED = 0.05  # `check` objects to a call that is less likely than this to have been asked for


@documented
class Call(NamedTuple):
    """A request for one tool. Nothing is run.

    Attributes:
        name: The tool's name.
        arguments: The arguments that are settled, as Python values.
        missing: The names of the required arguments that are not settled.
        doubts: The arguments to ask about again, each with its valid candidates, the likeliest first.
        p: The probability that the speaker wants this tool to be run now.
        sure: Whether it is safe to run: `p` is high, and no argument is missing or in doubt.
        text: The words of the request, without hesitations.
    """

    name: str
    arguments: dict[str, Any]
    missing: tuple[str, ...]
    doubts: dict[str, tuple[Any, ...]]
    p: float
    sure: bool
    text: str

    def __str__(self) -> str:
        arguments = [f"{name}={value}" for name, value in self.arguments.items()]
        unsettled = [f"{name}=?" for name in dict.fromkeys((*self.doubts, *self.missing))]
        return f"{self.name}({', '.join(arguments + unsettled)}){'' if self.sure else '?'}"


class _Filled(NamedTuple):
    """A request, with its likeliest tool and that tool's fields."""

    name: str
    p: float
    request: Request
    sheet: Sheet


class Tools:
    """A set of functions that speech may call. Get one from `Parser.tools`. It serves any number of threads."""

    def __init__(self, model: Model, matcher: Matcher, functions: Iterable[Any], setting: Setting) -> None:
        self._model, self._matcher, self._setting = model, matcher, setting
        self._thresholds = matcher.reader.thresholds
        if isinstance(functions, Mapping):  # a request to a language model, or MCP's answer to tools/list
            functions = functions.get("tools", [functions])
        given = list(several(functions, "the tools"))
        if not 0 < len(given) <= MOST_TOOLS:
            raise InputError(f"there must be from 1 to {MOST_TOOLS} tools; got {len(given)}")
        definitions = list(map(read_definition, given))
        names = Counter(definition.schema.name for definition in definitions)
        if "" in names:
            raise InputError('every tool must have a "name"')
        if len(names) < len(definitions):
            raise InputError(f"two tools are named {names.most_common(1)[0][0]!r}")
        self._blanks = {definition.schema.name: sheet_of(definition) for definition in definitions}
        self._described = {name: matcher.described(blank.definition.schema) for name, blank in self._blanks.items()}

    def match(self, text: str, prompt: str | None = None) -> tuple[Call, ...]:
        """Returns the calls that one whole turn asks for, in order. Run only those that are `sure`.

        Args:
            text: What the caller said.
            prompt: What the agent said just before, such as an offer that the caller accepts.
        """
        parts = hear(self._model, self._matcher.reader, text, prompt)
        # A later part of a very long turn may take back what an earlier one asked for.
        return tuple(call for speech in parts for call in self._calls(speech, may_be_sure=len(parts) == 1))

    def check(
        self, name: str, arguments: Mapping[str, Any] | str, text: str, prompt: str | None = None
    ) -> tuple[Objection, ...]:
        """Returns where a call that was made by other means, such as by a language model, disagrees with the speech.

        Args:
            name: The tool that is called.
            arguments: Its arguments, as Python values or as in JSON, or the JSON text that holds them.
            text: What the caller said. Join their turns, if the arguments were given over several.
            prompt: What the agent said just before.
        """
        if checked_text(name, "a tool's name") not in self._blanks:
            return (Objection(field=None, value=name, reason="unknown", heard=()),)
        sheets, likeliest = [], 0.0
        parts = hear(self._model, self._matcher.reader, text, prompt)
        for speech in parts:
            scores = self._matcher.score_tools(speech, list(self._described.values()))
            requests = find_requests(scores)
            own = [request for request in requests if request.tools.get(name, 0.0) >= _UNREQUESTED]
            whole = Request(words=range(len(speech.passage.words)), tools={})
            sheets += [self._filled(speech, name, request, requests if own else []) for request in own or [whole]]
            names = [tool.name for tool in scores.tools]
            likeliest = max(likeliest, scores.calls[:, 2 + names.index(name)].max() if name in names else 0.0)
        as_said = hear(self._model, self._matcher.reader, text, prompt, clean=False)
        found = [objections(s, arguments, parts, as_said, self._setting) for s in sheets or [self._blanks[name]]]
        unrequested = Objection(field=None, value=name, reason="unrequested", heard=())
        return (*[unrequested] * bool(likeliest < _UNREQUESTED), *min(found, key=len))

    def _calls(self, speech: Speech, may_be_sure: bool) -> Iterator[Call]:
        requests = find_requests(self._matcher.score_tools(speech, list(self._described.values())))
        for name, p, request, sheet in self._merged(speech, requests):
            words = _in_passage(request, speech)
            is_wanted = p >= self._thresholds.call and not speech.is_doubted(words, ("cancel",))
            yield Call(
                name=name,
                arguments=dict(sheet.values),
                missing=sheet.missing,
                doubts=dict(sheet.doubts),
                p=round(p, 3),
                sure=may_be_sure and is_wanted and not sheet.missing and not sheet.doubts,
                text=speech.spelling(words),
            )

    def _merged(self, speech: Speech, requests: list[Request]) -> list[_Filled]:
        """Each likely call, filled. Neighbours that can be one call are: "It's cold in here. Make it twenty." """
        found: list[_Filled] = []
        for request in requests:
            name = max(request.tools, key=request.tools.__getitem__)
            if (p := request.tools[name]) < self._thresholds.possible_call:
                continue
            sheet = self._filled(speech, name, request, requests)
            if found and found[-1].name == name and not _conflict(sheet, found[-1].sheet):
                earlier = found.pop()
                p = max(p, earlier.p)
                request = request._replace(words=range(earlier.request.words.start, request.words.stop))
                others = [other for other in requests if other.words[0] not in request.words]
                sheet = self._filled(speech, name, request, others)
            found.append(_Filled(name=name, p=p, request=request, sheet=sheet))
        return found

    def _filled(self, speech: Speech, name: str, request: Request, requests: list[Request]) -> Sheet:
        others = [at for other in requests if other is not request for at in _in_passage(other, speech)]
        call = _in_passage(request, speech), others
        return self._blanks[name].after(speech, self._matcher, self._described[name], self._setting, call)


def _conflict(one: Sheet, other: Sheet) -> bool:
    """Whether a field is settled in either, and may have another value in the other."""
    return any(
        candidate != value
        for settled, rest in ((one, other), (other, one))
        for name, value in settled.values.items()
        for candidate in ([rest.values[name]] if name in rest.values else rest.doubts.get(name, ())[:1])
    )


def _in_passage(request: Request, speech: Speech) -> range:
    return range(request.words.start + speech.first, request.words.stop + speech.first)
