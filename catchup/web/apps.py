"""The page where app passwords are made and revoked."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from catchup.app.sync import LONGEST_NAME, new_password
from catchup.text.urls import host_of, is_loopback
from catchup.web.common import as_number, current, go, is_htmx, public_address, typed
from catchup.web.i18n import _
from catchup.web.sync.account import USER_NAME

blueprint = Blueprint("apps", __name__, url_prefix="/settings/apps")


@blueprint.get("")
def page() -> str:
    return _render("apps.html")


@blueprint.post("")
def add() -> str:
    """The password is in this answer alone: a redirect would have to carry it in a cookie."""
    password = new_password(current(), typed("name"))
    return _render("parts/apps.html" if is_htmx() else "apps.html", password)


@blueprint.post("/revoke")
def revoke() -> ResponseReturnValue:
    current().store.app_passwords.revoke(as_number(typed("id")))
    return go(url_for(".page"), _("The password is revoked."))


def _render(template: str, password: str | None = None) -> str:
    app, address = current(), public_address()
    return render_template(
        template,
        address=address,
        only_this_machine=is_loopback(host_of(address)),
        user_name=USER_NAME,
        password=password,
        passwords=app.store.app_passwords.all(),
        longest_name=LONGEST_NAME,
    )
