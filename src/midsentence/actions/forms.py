"""A form that is filled over the turns of a conversation."""

import copy
from typing import Any

from midsentence.actions.beliefs import Setting
from midsentence.actions.definitions import read_definition
from midsentence.actions.matching import Matcher
from midsentence.actions.sheet import sheet_of
from midsentence.actions.speech import hear
from midsentence.engine.protocol import Model
from midsentence.errors import InputError


class Form:
    """One caller's answers to a schema. Get one from `Parser.form`; it belongs to one thread at a time."""

    def __init__(self, model: Model, matcher: Matcher, schema: Any, setting: Setting) -> None:
        self._model, self._matcher, self._setting = model, matcher, setting
        self._sheet = sheet_of(read_definition(schema))
        self._described = matcher.described(self._sheet.definition.schema)
        if not self._described.fields:
            raise InputError(f"the form {self._described.schema.name} has no fields")

    @property
    def values(self) -> dict[str, Any]:
        """The fields that are settled, as Python values."""
        return dict(self._sheet.values)

    @property
    def doubts(self) -> dict[str, tuple[Any, ...]]:
        """The fields to ask about again, each with its valid candidates, the likeliest first. There may be none."""
        return dict(self._sheet.doubts)

    @property
    def missing(self) -> tuple[str, ...]:
        """The required fields that are not settled, in the schema's order."""
        return self._sheet.missing

    def hear(self, text: str, prompt: str | None = None) -> tuple[str, ...]:
        """Applies one whole turn, and returns the names of the fields whose value or doubt changed.

        Args:
            text: What the caller said.
            prompt: What the agent said just before. It explains short answers, and the caller may accept its values.
        """
        before = self._sheet
        for speech in hear(self._model, self._matcher.reader, text, prompt):
            self._sheet = self._sheet.after(speech, self._matcher, self._described, self._setting)
        return tuple(
            field.name
            for field in self._described.schema.fields
            if before.values.get(field.name) != self._sheet.values.get(field.name)
            or before.doubts.get(field.name) != self._sheet.doubts.get(field.name)
        )

    def peek(self, text: str, prompt: str | None = None) -> "Form":
        """Returns a copy of the form as it would be after a turn, and leaves this one as it is.

        Args:
            text: What the caller has said so far, such as a recogniser's partial hypothesis.
            prompt: As for `hear`.
        """
        form = copy.copy(self)
        form.hear(text, prompt)
        return form

    def result(self) -> Any:
        """Returns a validated instance of the schema's class. For JSON Schema or a function, it is a dict.

        Raises:
            InputError: If a field is missing or in doubt, or if the class's own validation fails.
        """
        problems = [f"{name} is in doubt" for name in self.doubts]
        problems += [f"{name} is missing" for name in self.missing if name not in self.doubts]
        if problems:
            raise InputError(f"the form is not complete: {', '.join(problems)}")
        try:
            return self._sheet.definition.build(self.values)
        except ValueError as error:
            raise InputError(f"the form is not valid: {' '.join(str(error).split())}") from error

    def __repr__(self) -> str:
        return f"<Form values={self.values} doubts={self.doubts} missing={self.missing}>"
