"""Forms, tools and the checking of calls, on the written schemas that the recipe keeps out of training."""

import datetime
import time
from collections import Counter
from functools import cache
from random import Random
from statistics import median, quantiles

from benchmarks.tables import Table

_TOOLS = 10


@cache
def _cases(parser):
    # On use, since the recipe imports PyTorch.
    from recipes.english.schema_figures import cases_of
    from recipes.english.slots import held_out_examples

    return cases_of(parser, held_out_examples(parser.model.lexicon.splitter))


def forms_and_tools(inputs):
    from recipes.english.schema_figures import Cases, form_figures, tool_figures

    cases = Cases(*map(inputs.some, _cases(inputs.parser)))
    forms, tools = form_figures(inputs.parser, cases), tool_figures(inputs.parser, cases)
    rows = [
        ("Dialogues with a form", len(cases.forms), forms["right"], forms["wrong"], None),
        ("Turns with a set of tools", len(cases.tools), tools["right"], tools["wrong"], tools["false_calls"]),
    ]
    return Table(["Held out", "Cases", "Right", "Wrong", "False calls"], rows)


def checking(inputs):
    """Each right call is checked as it is, and with one argument swapped for each other value that could be meant."""
    from recipes.english.schema_figures import NOW

    random, totals, objected = Random(0), Counter(), Counter()
    for case in inputs.some(_cases(inputs.parser).tools):
        tools = inputs.parser.tools(case.tools, now=NOW)
        for sheet in (sheet for sheet in case.wanted if not sheet.missing and not sheet.doubts):
            name = sheet.definition.schema.name
            others = [other.values for other in case.wanted if other.definition.schema.name == name]
            swapped = _swapped(inputs.parser, case, sheet, random)
            for kind, arguments in [("Right", sheet.values), *(pair for pair in swapped if pair[1] not in others)]:
                totals[kind] += 1
                objected[kind] += bool(tools.check(name, arguments, case.text, case.prompt))
    return Table(["Calls", "Count", "Objected to"], [(k, n, 100 * objected[k] / n) for k, n in sorted(totals.items())])


def _swapped(parser, case, sheet, random):
    from recipes.english.schema_figures import NOW

    for field in (field for field in sheet.definition.schema.fields if field.name in sheet.values):
        right = sheet.values[field.name]
        said = [option for option in field.options if f" {option.replace('_', ' ')}".lower() in f" {case.text}".lower()]
        # Each word is parsed by itself too, since a parse has no values among the words that it takes back.
        for text in [case.text, *case.text.split()] if field.kind in ("integer", "number", "date") else []:
            found = (v for u in parser.parse(text) for v in u.values if v.kind in field.value_kinds[:2])
            said += [value.resolve(NOW) for value in found if value.resolve(NOW) is not None]
        wrong = [value for value in dict.fromkeys(said) if _differ(value, right) and field.allows(value)]
        for value in wrong[:1]:
            yield "With a value that is said, but not meant", sheet.values | {field.name: value}
        if (unsaid := _another(field, right, random)) not in (None, *said):
            yield "With a value that is never said", sheet.values | {field.name: unsaid}


def _differ(value, right):
    return float(value) != right if isinstance(right, float) else value != right


def _another(field, right, random):
    if field.kind == "enum":
        return random.choice([option for option in field.options if option != right])
    if field.kind in ("integer", "number"):
        return next((other for other in (right + 1, right - 1) if field.is_in_range(other)), None)
    if field.kind in ("date", "duration"):
        return right + datetime.timedelta(days=1)
    if field.kind == "time":
        return right.replace(hour=(right.hour + 1) % 24)
    if field.kind in ("pattern", "phone"):
        return right[:-1] + str((int(right[-1]) + 1) % 10) if right[-1].isdigit() else None
    return not right if field.kind == "boolean" else "Jordan Ellis" if field.kind == "string" else None


def action_times(inputs):
    """Processor time on one thread. A schema is read before the clock starts, as it is once in a program."""
    cases = _cases(inputs.parser)
    every_tool = list({tool["name"]: tool for case in cases.tools for tool in case.tools}.values())
    rows = []
    for count in (_TOOLS, len(every_tool)):
        times = []
        for case in inputs.some(cases.tools):
            tools = inputs.parser.tools(_filled_up(case.tools, every_tool, count))
            times.append(_milliseconds(lambda text, tools=tools, case=case: tools.match(text, case.prompt), case.text))
        rows.append((f"A turn against {count} tools", median(times), quantiles(times, n=20)[-1]))
    times = [
        _milliseconds(lambda text, case=case, prompt=prompt: inputs.parser.form(case.schema).hear(text, prompt), text)
        for case in inputs.some(cases.forms)
        for text, prompt in case.turns
    ]
    rows.append(("A turn of a form", median(times), quantiles(times, n=20)[-1]))
    return Table(["Milliseconds", "Median", "95th percentile"], rows)


def _filled_up(own, every_tool, count):
    names = {tool["name"] for tool in own}
    return [*own, *(tool for tool in every_tool if tool["name"] not in names)][:count]


def _milliseconds(hear, text):
    hear(f"Well, {text}")  # reads the fields of the tools that are called; other words, so that no result is reused
    started = time.process_time()
    hear(text)
    return 1000 * (time.process_time() - started)
