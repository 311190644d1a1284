"""Chooses the thresholds of forms, tools and confirmations, one at a time, on the schemas that were held out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from midsentence.engine.model import NeuralModel
from midsentence.engine.model_file import ModelFile
from midsentence.parser import Parser
from midsentence.training.data.marked import Domain, MarkedTurn
from recipes.english.schema_figures import cases_of, confirmation_figures, form_figures, tool_figures

_WRONG_COST = 5  # a wrong result that looks sure costs as much as this many right ones gain
_NOISE = 1.5  # points of merit; a lesser gain is chance
_TURN_WORDS = 10  # on average


def tune(
    model: ModelFile, domains: list[Domain], confirmations: list[MarkedTurn], most_words: int, most_choices: int
) -> ModelFile:
    parser = Parser(NeuralModel(model))
    most_turns = most_words // _TURN_WORDS // len(domains) + 1
    cases = cases_of(parser, [domain._replace(turns=domain.turns[:most_turns]) for domain in domains])

    def of_forms() -> float:
        figures = form_figures(parser, cases)
        return figures["right"] - _WRONG_COST * figures["wrong"]

    def of_tools() -> float:
        figures = tool_figures(parser, cases)
        return figures["right"] - _WRONG_COST * (figures["wrong"] + figures["false_calls"] / 2)

    def of_both() -> float:
        return (of_forms() + of_tools()) / 2

    def of_confirmations() -> float:
        figures = confirmation_figures(parser, confirmations[: most_words // _TURN_WORDS])
        return figures["right"] - 2 * _WRONG_COST * figures["false_yes"]

    # The first choice stands unless another is clearly better.
    searches: list[tuple[str, Sequence[float], Callable[[], float]]] = [
        ("field", (0.85, 0.7, 0.78, 0.92), of_both),
        ("empty_field", (0.85, 0.6, 0.75, 0.93), of_both),
        ("field_hint", (0.8, 0.65, 0.9), of_both),
        ("call", (0.75, 0.6, 0.85, 0.93), of_tools),
        ("yes", (0.9, 0.8, 0.95), of_confirmations),
    ]
    reader = parser.model.slots
    for name, choices, merit in searches:
        merits = {}
        for choice in choices[:most_choices]:
            reader.thresholds = replace(model.thresholds, **{name: choice})
            merits[choice] = round(merit(), 2)
        best = max(merits, key=lambda choice: merits[choice] + _NOISE * (choice == choices[0]))
        model = replace(model, thresholds=replace(model.thresholds, **{name: best}))
        print(name, merits, flush=True)
    return model
