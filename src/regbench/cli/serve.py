"""`regbench serve`: the web server of one study."""

import logging
import math
from typing import Any

import click
from waitress.server import create_server

from regbench.cli.study.lookup import find_study, preset_option
from regbench.errors import InputError
from regbench.human.design.consent import CONSENT_FILE, consent_fault
from regbench.human.server.app import create_app
from regbench.human.storage.study_store import PILOT_FILE, RATINGS_FILE, StudyStore


def _check_consent(store: StudyStore) -> None:
    path = store.folder / CONSENT_FILE
    if fault := consent_fault(store.folder):
        advice = "write your own, with your name and your ethics approval"
        if store.study.needs_consent_text and not store.is_pilot:
            raise InputError(f"{fault}; {advice}, or try the pages with --pilot", path)
        click.echo(f"Warning: {path} {fault}; {advice}.", err=True)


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
@preset_option
def serve(
    study: str,
    host: str,
    port: int,
    completion_code: str | None,
    minutes: float | None,
    pilot: bool,
    preset: str | None,
) -> None:
    """Serve a study to raters. STUDY is its folder, or its name in studies/."""
    if completion_code is not None and not (completion_code := completion_code.strip()):
        raise InputError("the completion code is empty; leave the option out to keep the last one")
    if minutes is not None and math.isnan(minutes):
        raise InputError("--minutes needs a number")
    store = StudyStore(find_study(study, preset), PILOT_FILE if pilot else RATINGS_FILE)
    _check_consent(store)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal

    def answer(*request: Any) -> Any:
        return app(*request)

    # Making the app stores the settings, so the port must be ours first.
    try:
        server = create_server(
            answer,
            host=host,
            port=port,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=2**20,
        )
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None
    try:
        app = create_app(store, completion_code, minutes)
    except InputError:
        server.close()
        raise
    click.echo(
        f"Serving {store.study.name} at http://{host}:{getattr(server, 'effective_port', port)}/"
    )
    settings = app.config["SETTINGS"]
    click.echo(f"The completion code is {settings.completion_code}. Stop with Ctrl+C.")
    if settings.code_is_made_up and not pilot:
        click.echo("It is made up. For a link back to Prolific, give theirs as --completion-code.")
    click.echo(f"Answers are stored in {store.path}.")
    if store.study.licensed:
        click.echo("This study shows licensed text.")
    server.run()
