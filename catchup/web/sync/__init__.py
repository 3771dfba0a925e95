"""The Google Reader API, through which phone and desktop apps sync."""

from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from catchup.errors import CatchUpError
from catchup.web.access import SelfGuarded
from catchup.web.sync import account, articles, feeds
from catchup.web.sync.routing import plain

blueprint = SelfGuarded("sync", __name__)
blueprint.before_request(account.require_token)

for part in (account.blueprint, articles.blueprint, feeds.blueprint):
    blueprint.register_blueprint(part)
    # An app that is told the server is FreshRSS may add this to the address, as RSS Guard does.
    blueprint.register_blueprint(part, name=f"freshrss_{part.name}", url_prefix="/api/greader.php")


@blueprint.errorhandler(CatchUpError)
def _explain_failure(error: CatchUpError) -> ResponseReturnValue:
    return plain(str(error), 400)


@blueprint.errorhandler(HTTPException)
def _explain_status(error: HTTPException) -> ResponseReturnValue:
    return plain(error.description or error.name, error.code or 500)
