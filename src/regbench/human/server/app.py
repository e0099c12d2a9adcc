"""The pages that a rater sees. None of them names a system or shows anybody's answers."""

import re
import secrets
from collections.abc import Mapping
from typing import Any

from flask import Flask, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from regbench.errors import InputError
from regbench.human.design.consent import consent_html
from regbench.human.server.forms import (
    MAX_COMMENT,
    FieldError,
    read_count,
    read_report,
    read_scores,
)
from regbench.human.server.reading import advance
from regbench.human.storage.asked_questions import questions_to_serve
from regbench.human.storage.page_order import Page
from regbench.human.storage.prolific import is_participant
from regbench.human.storage.raters import AWAY, COMPLETE, DEMOGRAPHICS, Rater, as_stored
from regbench.human.storage.study_store import OutOfTurn, StudyStore

MAX_REQUEST_BYTES = 32_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address holds the rater's token
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_ENDED = "Your part in this study has ended"
_REPLACED = "Your place has been given to someone else"
_GIVE_UP = "If you came from Prolific, please return your submission, or write to the researcher."
_ENDINGS = {
    "declined": (
        "You have not joined",
        "Nothing about you was stored. If you came from Prolific, please return your submission.",
    ),
    "full": (
        "This study is full",
        (
            "All places are taken. If you came from Prolific, please return your submission. "
            "Thank you for your interest."
        ),
    ),
    "late": (_REPLACED, f"This link will let you go on if a place becomes free. {_GIVE_UP}"),
    AWAY: (_REPLACED, f"You were away for too long. {_GIVE_UP}"),
    "excluded": (_ENDED, "If you have a question, please write to the researcher."),
    "erased": (
        _ENDED,
        "Your answers have been erased. If you have a question, please write to the researcher.",
    ),
}
_FAULTS = {
    404: "There is no such page. Please open the link that brought you to the study.",
    413: "That answer is too long to be stored. Please go back and shorten it.",
}


class Pages:
    """The routes of one study."""

    def __init__(self, store: StudyStore, code: str | None, minutes: float | None) -> None:
        self.store, self.study, self.scale = store, store.study, store.scale
        self.consent = consent_html(store.folder)
        self.questions = questions_to_serve(store) if self.scale.self_paced else {}
        # Last, so that a study that cannot be served is left as it was.
        self.settings = store.keep_settings(code, minutes)
        self.minutes = self.settings.minutes

    def render(self, template: str, **values: Any) -> str:
        banner = "Pilot: these answers do not count." if self.store.is_pilot else ""
        if self.study.sample:
            banner += " Sample study: the texts are invented."
        values |= {"design": self.study.design, "scale": self.scale, "banner": banner}
        return render_template(template, **values)

    def ending(self, kind: str) -> str:
        return self.render("message.html", title=_ENDINGS[kind][0], text=_ENDINGS[kind][1])

    def welcome(self) -> ResponseReturnValue:
        """Ask for an id and for consent, or send a known rater on to their own address."""
        participant = as_stored(request.values.get("PROLIFIC_PID", ""))
        platform = {name: _platform_id(name) for name in ("STUDY_ID", "SESSION_ID")}
        if not re.fullmatch(r"[\w@.+-]{1,100}", participant):
            page = self.render("identify.html", retry=bool(participant), fields=platform)
            return page, 400 if participant else 200
        if rater := self.store.by_participant(participant):
            self.store.keep_platform(rater, platform)
            return self.to_own_address(self.store.renew(rater, self.minutes))
        if self.store.was_erased(participant):
            return self.ending("erased")
        if request.method == "POST":
            if request.form.get("consent") != "yes":
                return self.ending("declined")
            rater = self.store.join(participant, platform, self.minutes)
            return self.to_own_address(rater) if rater else self.ending("full")
        if not self.store.has_room(self.minutes):
            return self.ending("full")
        fields = {"PROLIFIC_PID": participant, **platform}
        return self.render("consent.html", consent=self.consent, fields=fields)

    def to_own_address(self, rater: Rater) -> Response:
        return redirect(_link("rate", token=rater.token), 303)

    def admit(self, token: str) -> Rater:
        """Find a token's rater and renew their place, or tell them that their part is over."""
        rater = self.store.by_token(token)
        if rater is None and not self.store.was_erased(token):
            abort(404)
        rater = rater and self.store.renew(rater, self.minutes)
        if rater is None or rater.status in _ENDINGS:
            was_away = rater and (rater.status, rater.reason) == ("late", AWAY)
            page = self.ending(AWAY if was_away else rater.status if rater else "erased")
            abort(Response(page, 409 if request.method == "POST" else 200, mimetype="text/html"))
        return rater

    def rate(self, token: str) -> ResponseReturnValue:
        """Show the page that is waiting for the rater, or take the answer to it."""
        rater = self.admit(token)
        if request.method != "POST":
            return self.current_page(rater)
        try:
            self.take_answer(rater, read_count(request.form, "step"))
        except OutOfTurn as error:
            return self.current_page(rater, str(error)), 409
        except InputError as error:
            if error.path:
                raise  # the study's file is at fault, and not the rater
            # What was entered for one text must never appear under another.
            if request.form.get("step") != str(rater.step):
                return self.current_page(
                    rater, "That answer could not be read. Please go on here."
                ), 400
            criterion = error.criterion if isinstance(error, FieldError) else ""
            return self.current_page(rater, str(error), request.form, criterion), 400
        return self.to_own_address(rater)

    def take_answer(self, rater: Rater, step: int) -> None:
        """Store the optional details of step 0, or the scores of a later step."""
        if step == 0:
            details = {name: request.form.get(name, "").strip()[:100] for name in DEMOGRAPHICS}
            self.store.begin(rater, {name: value for name, value in details.items() if value})
        elif self.scale.self_paced:
            raise OutOfTurn("This study needs JavaScript.")
        else:
            scores = read_scores(request.form, self.study.design)
            self.store.answer(rater, step, scores, request.form.get("comment", "").strip())

    def screen(self, token: str) -> ResponseReturnValue:
        """Return the next sentence or question as JSON, which is empty when the text is done."""
        rater, visit = self.admit(token), request.form.get("visit", "")
        if not re.fullmatch("[0-9a-z]{1,32}", visit):
            abort(400)
        try:
            step, report = read_count(request.form, "step"), read_report(request.form)
            screen = advance(self.store, self.questions, rater, step, visit, report)
        except OutOfTurn as error:
            return {"fault": str(error)}, 409
        except InputError as error:
            if error.path:
                raise
            return {"fault": str(error)}, 400
        return screen._asdict() if screen else {}

    def current_page(
        self,
        rater: Rater,
        fault: str = "",
        form: Mapping[str, str] | None = None,
        faulty_criterion: str = "",
    ) -> str:
        """Render the rater's current page, with any fault in what they have just sent."""
        pages, practice = self.store.pages(rater), len(self.study.practice)
        if rater.status in COMPLETE:
            from_prolific = is_participant(rater)
            return self.render("finished.html", settings=self.settings, from_prolific=from_prolific)
        values = {"minutes": self.minutes, "fault": fault, "practice": practice}
        if rater.step == 0:
            return self.render("instructions.html", count=len(pages) - practice, **values)
        values |= {"step": rater.step, "total": len(pages)}
        if self.scale.self_paced:  # the page itself holds nothing of the text
            address = _link("screen", token=rater.token)
            return self.render(
                self.scale.template, address=address, visit=secrets.token_hex(8), **values
            )
        return self.render(
            self.scale.template,
            form=form or {},
            faulty_criterion=faulty_criterion,
            max_comment=MAX_COMMENT,
            **self.text_values(pages[rater.step - 1]),
            **values,
        )

    def text_values(self, page: Page) -> dict[str, Any]:
        """Return the values with which a template shows a page's text, or its two texts."""
        if page.check:
            return {"versions": [page.item.paragraphs] * len(self.scale.versions)}
        text, versions = self.study.texts[page.item.text], [page.item.paragraphs]
        if len(self.scale.versions) == 2:
            versions.insert(0 if page.original_on_left else 1, text.original)
        fillings = [
            {(p.slot, p.text) for pieces in version for p in pieces if p.slot}
            for version in versions
        ]
        return {
            "title": text.title,
            "triples": text.triples,
            "versions": versions,
            "differing": {slot for slot, _ in fillings[0] ^ fillings[-1]},
        }

    def failure(self, error: HTTPException) -> ResponseReturnValue:
        text = _FAULTS.get(
            error.code or 0,
            "That did not work, and nothing was stored. Please go back and try again.",
        )
        return self.render("message.html", title="Sorry", text=text), error.code or 500


def _link(endpoint: str, **values: Any) -> str:
    """Make an address relative to this page, which holds under whatever path a proxy adds."""
    path = url_for(endpoint, **values).removeprefix(f"{request.script_root}/")
    return "../" * (request.path.count("/") - 1) + path


def _platform_id(name: str) -> str:
    """Read an id from Prolific's link. A placeholder that was not filled in counts as none."""
    value = request.values.get(name, "").strip()
    return value if re.fullmatch(r"\w[\w.-]{0,99}", value) else ""


def _name_parts(name: str) -> list[str]:
    """Split a name such as `dateOfRetirement` where a narrow table may break it."""
    return re.split(r"(?<=[a-z])(?=[A-Z])|(?<=/)", name)


def create_app(store: StudyStore, code: str | None = None, minutes: float | None = None) -> Flask:
    """Make the web application of a study or of its pilot, and store any new settings."""
    pages, app = Pages(store, code, minutes), Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.add_template_global(_link, "link")
    app.add_template_filter(_name_parts, "name_parts")
    app.add_url_rule("/", "welcome", pages.welcome, methods=["GET", "POST"])
    app.add_url_rule("/rate/<token>", "rate", pages.rate, methods=["GET", "POST"])
    if store.scale.self_paced:
        app.add_url_rule("/rate/<token>/screen", "screen", pages.screen, methods=["POST"])
    app.register_error_handler(HTTPException, pages.failure)

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    app.config["SETTINGS"] = pages.settings
    return app
