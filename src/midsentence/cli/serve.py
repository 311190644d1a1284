"""midsentence serve"""

import click

from midsentence.cli.options import model_option, region_option
from midsentence.errors import needs_extra


@click.command()
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 takes any that is free.")
@click.option("--host", default="127.0.0.1", help="The address to listen on. The server has no passwords.")
@click.option("--origin", "origins", multiple=True, metavar="URL", help="Another site whose pages may use the API.")
@model_option
@region_option
def serve(port: int, host: str, origins: tuple[str, ...], model: str | None, region: str | None) -> None:
    """Serve a page to watch it think, and an API."""
    with needs_extra("web"):
        from midsentence.web.server import run

    run(host, port, origins, model, region, announce=lambda line: click.echo(line, err=True))
