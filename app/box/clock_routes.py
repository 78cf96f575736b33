"""Offers to set the site's time by a teacher's browser."""

from typing import cast

from flask import abort, current_app, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.sansio.app import App
from werkzeug import Response
from wtforms import IntegerField, StringField
from wtforms.validators import InputRequired

from app.accounts.access import keepers_only
from app.box.clock_correction import correct, note_run, records_in_run, stamp
from app.core.database import Database, if_possible
from app.core.forms import Form
from app.core.services import database
from app.tracking.redating import finish_redating
from app.translations import _

blueprint = keepers_only("clock")

TOLERANCE_SECONDS = 3 * 60
# From 2025 to 2100. A browser that says otherwise has lost the time itself.
_BELIEVABLE = range(1_735_689_600, 4_102_444_800)


class CorrectionForm(Form):
    seconds = IntegerField(validators=[InputRequired()])
    stamp = StringField(validators=[InputRequired()])


@blueprint.record_once
def note_start(state: BlueprintSetupState) -> None:
    store = state.app.extensions["wikitrail"].database
    _note_run(state.app, store)
    # So that a server which forks inherits no connection.
    store.disconnect()


@blueprint.before_app_request
def notice_jump() -> None:
    run = current_app.extensions.get("clock_run")
    if not (run and run.is_current()):
        _note_run(current_app, database())


def _note_run(app: App, store: Database) -> None:
    with if_possible():
        app.extensions["clock_run"] = note_run(store)


@blueprint.get("/box/clock")
def compare() -> Response | str:
    """The offer, as part of a page, or nothing if the clocks agree."""
    theirs, ours = request.args.get("now", 0, type=int), round(database().clock())
    if theirs not in _BELIEVABLE or abs(theirs - ours) <= TOLERANCE_SECONDS:
        return Response(status=204)
    return render_template(
        "box/clock_offer.html",
        ours=ours,
        theirs=theirs,
        stamp=stamp(database()),
        records=records_in_run(database()),
    )


@blueprint.post("/box/clock")
def set_time() -> Response:
    form = CorrectionForm.checked()
    seconds = cast(int, form.seconds.data)
    # Before the transaction, so that on a second click this too is done in turns.
    finish_redating(database())
    with database().transaction():
        if form.stamp.data != stamp(database()):
            flash(_("The site’s time has changed since that was offered, so it was left as it is."))
        elif round(database().clock()) + seconds in _BELIEVABLE:
            correct(database(), seconds)
            flash(_("The site’s time is corrected."))
        else:
            abort(400, _("That time cannot be right. Check this computer’s clock."))
    return redirect(url_for("box.show"), 303)
