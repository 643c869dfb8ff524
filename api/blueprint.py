"""A blueprint that reads request bodies strictly."""

import json
import re
from decimal import Decimal, InvalidOperation
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar

import flask_smorest
from flask import Request, g
from marshmallow import Schema
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest

from api.auth import admit
from campaign.errors import TooLarge
from campaign.scenario.limits import DEEPEST

View = TypeVar("View")

_MOST_VALUES = 50_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


class Decorator(Protocol):
    def __call__(self, view: View, /) -> View: ...


class _StrictJson(FlaskParser):
    """A repeated key is refused, and a decimal keeps its digits: hex `31.10` is not hex `31.1`."""

    def _raw_load_json(self, req: Request) -> Any:
        try:
            text = (data := req.get_data()).decode(json.detect_encoding(data), "surrogatepass")
            if "bearer" in g:  # A scenario, which only the admin sends, has limits of its own.
                _check_values(text)
            body = json.loads(
                text,
                object_pairs_hook=_unrepeated,
                parse_float=Decimal,
                parse_constant=_not_finite,
            )
        except RecursionError:
            raise BadRequest(f"the body is past the limit of {DEEPEST} levels of nesting") from None
        except (ValueError, InvalidOperation) as error:
            raise BadRequest(f"the body is not sound JSON: {error}") from None
        if not isinstance(body, dict):
            raise BadRequest("the body must be a JSON object")
        return body


def _check_values(text: str) -> None:
    """Before they are parsed, since to make and validate millions would take many seconds."""

    def has_too_many(text: str) -> bool:
        return sum(map(text.count, ",]}")) > _MOST_VALUES

    # A value has two strings at most, with its key. If any are left, there are too many anyway.
    if has_too_many(text) and has_too_many(_STRING.sub("", text, count=2 * _MOST_VALUES)):
        raise TooLarge(f"the body is past the limit of {_MOST_VALUES:,} values")


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise BadRequest(f'the key "{key[:60]}" is repeated')
        members[key] = value
    return members


def _not_finite(constant: str) -> NoReturn:
    raise BadRequest(f"{constant} is not a finite figure")


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]  # It has no type hints.
    """Gives types to the decorators that the routes use."""

    ARGUMENTS_PARSER = _StrictJson()

    if TYPE_CHECKING:

        def before_request(self, hook: View) -> View: ...
        def route(self, rule: str, **options: Any) -> Decorator: ...
        def arguments(self, schema: type[Schema], **options: Any) -> Decorator: ...
        def response(self, status: int, schema: Any = None, **options: Any) -> Decorator: ...
        def alt_response(self, status: int, **options: Any) -> Decorator: ...
        def doc(self, **operation: Any) -> Decorator: ...

    def query(self, schema: type[Schema]) -> Decorator:
        return self.arguments(schema, location="query", as_kwargs=True)

    def operation(self, name: str, *errors: int, **operation: Any) -> Decorator:
        """Document a route that takes a token: its name, and the errors that it may give."""
        problems = {str(status): HTTPStatus(status).name for status in (*errors, 401, 403, 503)}
        return self.doc(operationId=name, responses=problems, **operation)


def campaign_blueprint(name: str, description: str) -> Blueprint:
    """For the routes of one campaign. None of them can be reached without one of its tokens."""
    blueprint = Blueprint(name, __name__, url_prefix="/v1/campaigns/<id>", description=description)
    blueprint.before_request(admit)
    return blueprint
