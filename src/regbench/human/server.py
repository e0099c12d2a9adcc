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
from regbench.human.folder import consent_paragraphs
from regbench.human.store import OutOfTurn, Rater, Store
from regbench.human.study import RANGES, Design

MAX_REQUEST_BYTES, MAX_COMMENT = 32_000, 2000
_DEMOGRAPHICS = ("age", "gender", "english")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address holds the rater's token
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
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
    "late": (
        "Your place has been given to someone else",
        (
            "You were away for too long. If you came from Prolific, please return your "
            "submission, or write to the researcher."
        ),
    ),
    "excluded": (
        "Your part in this study has ended",
        "If you have a question, please write to the researcher.",
    ),
}
_FAULTS = {
    404: "There is no such page. Please open the link that brought you to the study.",
    413: "That answer is too long to be stored. Please go back and shorten it.",
}


def read_scores(form: Mapping[str, str], design: Design) -> dict[str, float]:
    scores, allowed = {}, RANGES[design.scale]
    for name in design.criteria:
        text = form.get(f"score-{name}", "").strip().replace(",", ".")
        # Three digits after the mark may be thousands, so they are not taken as decimals.
        if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,2})?", text) or not allowed.holds(float(text)):
            raise InputError(f"Please rate {name.replace('_', ' ')} with {allowed.description}.")
        if design.scale in ("slider", "preference") and not form.get(f"set-{name}"):
            raise InputError(
                f"Please move the slider for {name.replace('_', ' ')}, or tick its box."
            )
        scores[name] = float(text)
    if len(form.get("comment", "")) > MAX_COMMENT:
        raise InputError(f"Please keep your comment under {MAX_COMMENT:,} characters.")
    return scores


class Pages:
    def __init__(self, store: Store, code: str | None, minutes: float | None, pilot: bool) -> None:
        self.store, self.study, self.pilot = store, store.study, pilot
        self.code = store.setting("completion code", secrets.token_hex(4).upper(), code)
        self.minutes = float(
            store.setting("minutes", "60", None if minutes is None else str(minutes))
        )
        self.consent = consent_paragraphs(store.folder)

    def show(self, template: str, **values: Any) -> str:
        banner = "Pilot: these answers do not count." if self.pilot else ""
        if self.study.sample:
            banner += " Sample study: the texts are invented."
        return render_template(template, design=self.study.design, banner=banner, **values)

    def ending(self, kind: str) -> str:
        return self.show("message.html", title=_ENDINGS[kind][0], text=_ENDINGS[kind][1])

    def welcome(self) -> ResponseReturnValue:
        participant = request.values.get("PROLIFIC_PID", "").strip().lower()
        if not re.fullmatch(r"[\w@.+-]{1,100}", participant):
            return self.show("identify.html", retry=bool(participant)), 400 if participant else 200
        if rater := self.store.by_participant(participant):
            return self.onward(rater)
        platform = {name: request.values.get(name, "")[:100] for name in ("STUDY_ID", "SESSION_ID")}
        if request.method == "POST":
            if request.form.get("consent") != "yes":
                return self.ending("declined")
            rater = self.store.join(participant, platform, self.minutes)
            return self.onward(rater) if rater else self.ending("full")
        if not self.store.has_room(self.minutes):
            return self.ending("full")
        fields = {"PROLIFIC_PID": participant, **platform}
        return self.show("consent.html", consent=self.consent, fields=fields)

    def onward(self, rater: Rater) -> Response:
        return redirect(url_for("rate", token=rater.token), 303)

    def rate(self, token: str) -> ResponseReturnValue:
        rater = self.store.by_token(token) or abort(404)
        if rater.status in _ENDINGS:
            return self.ending(rater.status), 409 if request.method == "POST" else 200
        if request.method != "POST":
            return self.current(rater)
        step = request.form.get("step", "")
        if not re.fullmatch("[0-9]{1,6}", step):
            return self.current(rater, "That answer could not be read. Please try again."), 400
        if int(step) == 0:
            answers = {name: request.form.get(name, "").strip()[:100] for name in _DEMOGRAPHICS}
            self.store.begin(rater, {name: value for name, value in answers.items() if value})
            return self.onward(rater)
        try:
            scores = read_scores(request.form, self.study.design)
        except InputError as error:
            return self.current(
                rater, str(error), request.form if int(step) == rater.step else None
            ), 400
        try:
            self.store.answer(rater, int(step), scores, request.form.get("comment", "").strip())
        except OutOfTurn as error:
            return self.current(rater, str(error)), 409
        return self.onward(rater)

    def current(self, rater: Rater, fault: str = "", form: Mapping[str, str] | None = None) -> str:
        pages, practice = self.store.pages(rater), len(self.study.practice)
        if rater.status == "finished":
            from_prolific = '"STUDY_ID": ""' not in rater.platform
            return self.show("finished.html", code=self.code, from_prolific=from_prolific)
        if rater.step == 0:
            counts = {"count": len(pages) - practice, "practice": practice}
            return self.show("instructions.html", minutes=self.minutes, fault=fault, **counts)
        page = pages[rater.step - 1]
        text = self.study.texts[page.item.text]
        versions = [page.item.paragraphs]
        if self.study.design.scale in ("magnitude", "preference"):
            versions.insert(0 if page.original_on_left else 1, text.original)
        fillings = [
            {(p.slot, p.text) for pieces in version for p in pieces if p.slot}
            for version in versions
        ]
        return self.show(
            "item.html",
            step=rater.step,
            practice=practice,
            total=len(pages),
            title=text.title,
            triples=text.triples,
            versions=versions,
            differing={slot for slot, _ in fillings[0] ^ fillings[-1]},
            fault=fault,
            form=form or {},
            max_comment=MAX_COMMENT,
        )

    def failure(self, error: HTTPException) -> ResponseReturnValue:
        text = _FAULTS.get(
            error.code or 0,
            "That did not work, and nothing was stored. Please go back and try again.",
        )
        return self.show("message.html", title="Sorry", text=text), error.code or 500


def create_app(
    store: Store, code: str | None = None, minutes: float | None = None, pilot: bool = False
) -> Flask:
    pages, app = Pages(store, code, minutes, pilot), Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.add_url_rule("/", "welcome", pages.welcome, methods=["GET", "POST"])
    app.add_url_rule("/rate/<token>", "rate", pages.rate, methods=["GET", "POST"])
    app.register_error_handler(HTTPException, pages.failure)

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    app.config["COMPLETION_CODE"] = pages.code
    return app
