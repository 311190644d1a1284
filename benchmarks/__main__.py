"""Runs the benchmarks, and prints the tables of docs/figures.md. For Linux, with the extra `bench`.

    python -m benchmarks DATA WORK --spacy PYTHON [--update docs/figures.md]

DATA is the folder that `python -m recipes.english.download` builds. WORK keeps recordings and other slow results.
"""

import argparse
from pathlib import Path

from benchmarks import actions, calls, french, meaning, meetings, parsing, pauses, prediction, scale, speed, value_specs
from benchmarks.inputs import Inputs
from benchmarks.tables import with_table
from midsentence import MidsentenceError


def rescoring(inputs):
    from benchmarks.rescoring import rescoring  # on use, since only it needs the speech packages

    return rescoring(inputs)


BENCHMARKS = (
    parsing.accuracy,
    parsing.streaming,
    meaning.typed,
    meaning.names,
    value_specs.dates_and_times,
    value_specs.written_values,
    actions.forms_and_tools,
    actions.checking,
    actions.action_times,
    meetings.tasks,
    pauses.pauses,
    prediction.prediction,
    prediction.garden_paths,
    speed.speed,
    calls.calls,
    scale.scale,
    scale.server,
    french.french,
    rescoring,
    meaning.examples,
)


def main():
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    cli = argparse.ArgumentParser(
        prog="python -m benchmarks", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    cli.add_argument("data", type=_path, metavar="DATA")
    cli.add_argument("work", type=_path, metavar="WORK")
    cli.add_argument("--spacy", type=_path, metavar="PYTHON", help="one with spaCy and en_core_web_sm, for the peer")
    cli.add_argument("--model", type=_path, help="a model file; the default is the bundled one")
    cli.add_argument("--whisper", default="base", help="a faster-whisper model's name or folder")
    cli.add_argument("--only", nargs="+", choices=by_name, default=list(by_name), help="the tables to make")
    cli.add_argument("--share", type=float, default=1.0, help="of each set, for a quick trial")
    cli.add_argument("--update", type=_path, metavar="PAGE", help="put each table in this page too")
    options = cli.parse_args()
    if not 0 < options.share <= 1:
        cli.error("--share must be above 0, and at most 1")
    if options.update and (options.share < 1 or not options.spacy):
        cli.error("--update needs --spacy, and the whole of each set")
    options.work.mkdir(parents=True, exist_ok=True)
    inputs = Inputs(
        data=options.data,
        work=options.work,
        model=options.model,
        spacy=options.spacy,
        whisper=options.whisper,
        share=options.share,
    )
    for name in options.only:
        table = by_name[name](inputs)
        print(f"{name}\n\n{table}\n", flush=True)
        if options.update:
            options.update.write_text(with_table(options.update.read_text("utf-8"), name, table), "utf-8")


def _path(name):
    """Absolute, since the parsers' processes start in the repository's root."""
    return Path(name).absolute()


if __name__ == "__main__":
    try:
        main()
    except (MidsentenceError, FileNotFoundError) as error:
        raise SystemExit(str(error)) from error
