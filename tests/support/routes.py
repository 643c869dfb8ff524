"""Asking every route of the OpenAPI document, so that a new one cannot escape a test."""

import re
from collections import namedtuple
from itertools import product
from urllib.parse import quote, urlencode

from campaign.store.mail.letters import Outcome, StoredLetter, store_letter

BODIES = {
    "checkScenario": lambda game, seat: {"scenario": "tutorial"},
    "createCampaign": lambda game, seat: {"scenario": "tutorial"},
    "createToken": lambda game, seat: {"seat": game.get(seat)["seat"]},
    "enterRuling": lambda game, seat: {"text": "roll 1d6 for luck", "reason": "a whim"},
    "previewOrders": lambda game, seat: {"text": _orders(game, seat), "turns": 3},
    "previewRuling": lambda game, seat: {"text": "Grenadiers loses 1"},
    "putForecast": lambda game, seat: {"text": _orders(game, seat), "turns": 2, "runs": 1},
    "putOrders": lambda game, seat: {"text": _orders(game, seat)},
    "putWebhook": lambda game, seat: {"url": "https://hooks.invalid/"},
    "readScenario": lambda game, seat: {"scenario": {"units": ["Line"]}},
    "writeScenario": lambda game, seat: {"data": {"units": ["Line"]}},
}
"""By operation. One that has none is sent `{}`."""

VALUES = {
    "id": lambda game, seat: [game.id],
    "n": lambda game, seat: range(game.turn + 1),
    "turn": lambda game, seat: range(game.turn),
    "as": lambda game, seat: ["Red", "umpire"] if seat != "umpire" else [],
    "side": lambda game, seat: ["Blue", "Red"],
    "group": lambda game, seat: ["Guard"],
    "event": lambda game, seat: range(1, len(game.events(seat)) + 2, 7),
    "unit": lambda game, seat: [*game.get(seat, "/state")["units"], "Nobody"],
    "token_id": lambda game, seat: _ids(game, seat, "/tokens"),
    "fork": lambda game, seat: _ids(game, seat, "/forks"),
    "letter": lambda game, seat: [_kept_letter(game)],
}
"""By parameter. One that has none is tried with each value of its `enum`, and its `maximum`."""

MAY_BE_MISSING = {"getMapImage"}
"""Operations that most campaigns have nothing for."""

_METHODS = ("post", "put", "patch", "get", "delete")
"""In this order, so that what is made is then read, and then removed."""

Sample = namedtuple("Sample", "path query body headers")


def operations(server):
    """Each as its method, its path and its description."""
    paths = server.app.test_client().get("/openapi.json").json["paths"]
    assert {key for item in paths.values() for key in item} <= {*_METHODS, "parameters"}
    for method, (path, item) in product(_METHODS, paths.items()):
        if operation := item.get(method):
            parameters = [*item.get("parameters", []), *operation.get("parameters", [])]
            yield method.upper(), path, operation | {"parameters": parameters}


def everything(game, seat, only_reads=False):
    """Every reply that the seat can get. A route must answer it, or be forbidden to it."""
    game.server.app.extensions["sutler"].streams.close()  # Each then ends once it has caught up.
    replies = {}
    for method, path, operation in operations(game.server):
        if method == "GET" or not only_reads:
            got = dict(_replies(game, seat, method, path, operation))
            statuses = {int(reply[:3]) for reply in got.values()}
            name = operation["operationId"]
            assert max(statuses, default=0) < 500, f"{name} failed for {seat}"
            is_tried = (
                min(statuses, default=400) < 400 or statuses == {403} or name in MAY_BE_MISSING
            )
            assert is_tried or only_reads or "{id}" not in path, (
                f"{name} gave {seat} only {statuses}: add what it needs to BODIES or VALUES"
            )
            replies |= got
    return replies


def without_hashes(replies, game):
    """Less all that is random: the campaign's id, hashes, and new tokens and secrets."""

    def plain(text):
        text = str(text).replace(game.id, "ID")
        return re.sub(r'[0-9a-f]{64}|(?<=["/])[0-9a-f]{16}\b|(sutler|whsec)_[^"]{43,44}', "*", text)

    return {plain(key): plain(text) for key, text in replies.items()}


def share(game, seat):
    """Have the umpire make a read-only token, and return the name that `game` keeps it under."""
    reply = game.call("umpire", "POST", "/tokens", {"seat": seat})
    game.tokens[name := f"{seat}, read-only"] = reply.json["token"]
    return name


def samples(game, seat, operation):
    """Sound requests: all values of what is required, and one optional parameter at a time."""
    body = None
    if "requestBody" in operation:
        body = BODIES.get(operation["operationId"], lambda *_: {})(game, seat)
    formats = list(operation["responses"].get("200", {}).get("content", {})) or ["*/*"]
    parameters = [each for each in operation["parameters"] if each["in"] != "header"]
    in_path = {each["name"] for each in parameters if each["in"] == "path"}
    needed = {p["name"]: _values(game, seat, p) for p in parameters if p.get("required")}
    optional = [each for each in parameters if not each.get("required")]
    extras = [{p["name"]: value} for p in optional for value in _values(game, seat, p)]
    for values, extra, accept in product(product(*needed.values()), [{}, *extras], formats):
        given = dict(zip(needed, values, strict=True)) | extra
        path = {name: given.pop(name) for name in in_path}
        yield Sample(path, given, body, {"Accept": accept})


def _replies(game, seat, method, path, operation):
    for parts, query, body, headers in samples(game, seat, operation):
        url = path.format(**{name: quote(str(value), "") for name, value in parts.items()})
        url += f"?{urlencode(query)}"
        with game.server.call(method, url, game.tokens[seat], body, headers) as reply:
            shown = {name: value for name, value in reply.headers if name != "Date"}
            text = reply.data.decode(errors="replace")
            yield (seat, method, url, headers["Accept"]), f"{reply.status} {shown} {text}"


def _values(game, seat, parameter):
    if sample := VALUES.get(parameter["name"]):
        return sample(game, seat)
    schema = parameter["schema"].get("items", parameter["schema"])
    return schema.get("enum") or ([schema["maximum"]] if "maximum" in schema else [])


def _orders(game, seat):
    """A move for each of its own units to each place, which might meet a hidden enemy."""
    state = game.get(seat, "/state")
    moves = product(state["units"], state["places"])
    return "\n".join(f"move {unit} to {place}" for unit, place in moves)


def _kept_letter(game):
    kept = StoredLetter(
        f"from-{game.id}", game.id, "Red", "red@example.org", "", 0, 0, Outcome.LATE, ""
    )
    if not game.server.host.letters.has(kept.digest):
        game.server.host.database.write_all(store_letter(kept, b"Subject: late\r\n\r\nhold"))
    return kept.digest


def _ids(game, seat, path):
    listed = game.call(seat, "GET", path).json.get("items", [])
    return [*(each["id"] for each in listed), "unknown"]
