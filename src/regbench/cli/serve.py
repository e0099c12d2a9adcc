import logging

import click
from waitress.server import create_server

from regbench.errors import InputError
from regbench.human.folder import study_folder
from regbench.human.server import create_app
from regbench.human.store import RATINGS_FILE, Store


@click.command()
@click.argument("study")
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--completion-code", help="Prolific's code. It is remembered; by default one is made up."
)
@click.option(
    "--minutes",
    type=click.FloatRange(0),
    help=(
        "How long a rater may be away before the place can go to another. It is remembered; 60 at "
        "first."
    ),
)
@click.option("--pilot", is_flag=True, help="Keep the answers apart, so that they do not count.")
def serve(
    study: str,
    host: str,
    port: int,
    completion_code: str | None,
    minutes: float | None,
    pilot: bool,
) -> None:
    """Serve a study to raters. STUDY is its folder, or its name in studies/."""
    store = Store(study_folder(study), "pilot.sqlite" if pilot else RATINGS_FILE)
    app = create_app(store, completion_code, minutes, pilot)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=2**20,
        )
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None
    click.echo(
        f"Serving {store.study.name} at http://{host}:{getattr(server, 'effective_port', port)}/"
    )
    click.echo(f"The completion code is {app.config['COMPLETION_CODE']}. Stop with Ctrl+C.")
    if store.study.licensed:
        click.echo("This study shows licensed text.")
    server.run()
