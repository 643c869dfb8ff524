"""Scenarios are listed, checked and uploaded with their files."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from campaign.scenario.library import bundled, bundled_names
from tests.support.hosting import ADMIN, Hosted

SCENARIO = """\
title: Over the river
map:
  image: map.png
  places: {Huy: {at: [10, 10]}, Namur: {at: [90, 50]}}
  roads: [[Huy, Namur]]
sides: [Blue, Red]
units: oob.csv
rules: [marching, battles]
"""
UNITS = "Unit;Side;Location;Men\nLine;Blue;Huy;12\nFoe;Red;Namur;8\n"


def png():
    Image.new("RGB", (100, 60), "tan").save(file := BytesIO(), "PNG")
    return file.getvalue()


def upload(**changes):
    files = {"game.yaml": SCENARIO.encode(), "oob.csv": UNITS.encode(), "map.png": png()}
    files |= {name.replace("_", "."): data for name, data in changes.items()}
    encoded = {name: b64encode(data).decode() for name, data in files.items() if data}
    return {"scenario": "game.yaml", "files": encoded}


def post(server, path, body):
    return server.call("POST", f"/v1{path}", ADMIN, body)


def test_the_bundled_scenarios_are_listed_for_the_admin_alone(server):
    listed = {
        each["name"]: each for each in server.call("GET", "/v1/scenarios", ADMIN).json["items"]
    }
    assert list(listed) == bundled_names()
    assert [listed["tutorial"][key] for key in ("seats", "places", "battles")] == [
        ["Blue", "Red"],
        5,
        "auto",
    ]
    assert server.call("GET", "/v1/scenarios", server.create().tokens["umpire"]).status_code == 403


def test_uploaded_files_start_a_campaign_whose_picture_is_served(server):
    reply = post(server, "/campaigns", upload() | {"rules": {"battles": {"mode": "table"}}})
    game = Hosted(server, reply.json)
    picture = game.call("Red", "GET", "/map/image")
    assert (picture.mimetype, picture.data) == ("image/png", png())
    again = game.call(
        "Red", "GET", "/map/image", headers={"If-None-Match": picture.headers["ETag"]}
    )
    assert again.status_code == 304
    game.order("Blue", "move Line to Namur")
    game.resolve()
    assert game.get("umpire")["phase"] == "waiting"
    assert server.create().call("Blue", "GET", "/map/image").status_code == 404


def test_faults_come_with_their_file_and_line(server):
    slips = {"game_yaml": SCENARIO.replace("[Huy, Namur]", "[Huy, Namurr]").encode()}
    slips["oob_csv"] = UNITS.replace("Red", "Rad").encode()
    found = post(server, "/scenarios/check", upload(**slips)).json
    assert found["scenario"] is None
    assert [(each["file"], each["line"]) for each in found["faults"]] == [
        ("game.yaml", 5),
        ("oob.csv", 3),
    ]
    assert post(server, "/scenarios/check", upload()).json["scenario"]["units"] == 2
    assert server.call("GET", "/v1/campaigns", ADMIN).json["items"] == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (upload(oob_csv=None), "not among the uploaded files"),
        (upload(map_png=b"no picture"), "map.png"),
        (upload() | {"scenario": str(bundled("tutorial"))}, "not among the uploaded files"),
        ({"scenario": str(bundled("tutorial"))}, "no bundled scenario"),
        ({"scenario": "game.yaml", "files": {"game.yaml": "not Base64!"}}, "Base64"),
        ({"scenario": "tutorial", "rules": {"coal": {}}}, "coal"),
    ],
)
def test_a_bad_upload_is_refused_and_no_file_of_the_servers_is_read(server, body, words):
    reply = post(server, "/campaigns", body)
    assert (reply.status_code, words in reply.json["detail"]) == (422, True), reply.text


def test_an_order_of_battle_is_read_before_there_is_a_map(server):
    found = post(server, "/scenarios/read", upload() | {"scenario": {"units": "oob.csv"}}).json
    line = {"name": "Line", "side": "Blue", "at": "Huy", "strength": "12"}
    assert found["data"]["units"][0] == line


def test_a_scenario_is_read_edited_and_written_back(server):
    data = post(server, "/scenarios/read", upload()).json["data"]
    data["map"]["places"][1]["at"] = [80, 40]
    body = {"data": data, "original": "game.yaml", "files": upload()["files"]}
    places = "\n    Huy: {at: [10, 10]}\n    Namur: {at: [80, 40]}"
    expected = SCENARIO.replace(" {Huy: {at: [10, 10]}, Namur: {at: [90, 50]}}", places)
    assert post(server, "/scenarios/write", body).json["text"] == expected
