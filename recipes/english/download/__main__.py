"""The command: python -m recipes.english.download DATA [--clones FOLDER]."""

from pathlib import Path

import click

from recipes.english.download.folder import is_finished, prepare
from recipes.english.download.snapshot import PreparationError
from recipes.english.download.sources import FOLDERS


@click.command()
@click.argument("data", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--clones",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read existing clones in this folder, in place of GitHub.",
)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice([folder.name for folder in FOLDERS]),
    metavar="NAME",
    help="Build just this folder, such as ud-ewt. May be repeated.",
)
def main(data: Path, clones: Path | None, only: tuple[str, ...]) -> None:
    """Build the corpora in DATA from public repositories at pinned commits. Run it again after a stop."""
    failed = []
    for folder in FOLDERS:
        if only and folder.name not in only:
            continue
        if is_finished(folder, data):
            click.echo(f"{folder.name}: up to date")
            continue
        try:
            prepare(folder, data, clones)
            click.echo(f"{folder.name}: built")
        except (PreparationError, OSError) as error:
            click.echo(f"{folder.name}: {error}", err=True)
            failed.append(folder.name)
    if failed:
        raise click.ClickException(f"not built: {', '.join(failed)}")


if __name__ == "__main__":
    main()
