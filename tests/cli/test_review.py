import json

import pytest

from pipsight.cli.main import run
from pipsight.webui import create_app
from pipsight.webui.services import services

MOVES = ["roll 11666", "score full-house", "score chance 22"]
RECORD = "game: big-roller\nplayers: Ann, [bold]Bo\n" + "\n".join(MOVES)


@pytest.fixture
def record(tmp_path):
    file = tmp_path / "our game.txt"
    file.write_text(RECORD)
    return file


@pytest.fixture
def review(capsys):
    def command(*args):
        status = run(["review", *map(str, args)])
        return status, *capsys.readouterr()

    return command


def test_it_prints_the_verdict_the_account_and_every_choice(review, record):
    status, out, _ = review(record)
    assert status == 0
    assert "Ann made 1 mistake in 1 choice, costing 11.2 points." in out
    assert "filled Full house, but keeping 666" in out
    assert "[bold]Bo has no recorded choice to judge." in out
    assert ["Mistakes", "-11.2"] in [line.split() for line in out.splitlines()]
    assert "no dice entered" in out


def test_it_can_be_brief_and_about_one_player(review, record):
    _, out, _ = review(record, "--player", "ANN", "--brief")
    assert "Ann made" in out
    assert "Bo has" not in out
    assert "Position" not in out


def test_json_from_a_pipe_is_one_line_with_the_graph(pipsight):
    done = pipsight("review", "-", "--json", stdin=RECORD.replace("\n", "\r\n"))
    (line,) = done.stdout.splitlines()
    report = json.loads(line)
    assert report["players"][0]["mistakes"] == pytest.approx(11.2043, abs=1e-4)
    assert [point["moves"] for point in report["chances"]] == [0, 2, 3]


def test_a_stored_game_by_its_id_its_address_or_as_the_latest(review, record, tmp_path, cache_folder):
    app = create_app(tmp_path / "data", key="a-key-for-tests", cache_dir=cache_folder)
    try:
        setup = {"game": "big-roller", "players": ["Ann", "[bold]Bo"]}
        headers = {"Authorization": "Bearer a-key-for-tests"}
        game = app.test_client().post("/api/games", json=setup, headers=headers).json["id"]
        services(app).games.play(game, MOVES, version=None, source="tap")
        for named in ([game], [f"http://lawn.test:8000/games/{game}/review"], []):
            assert review(*named, "--data", tmp_path / "data") == review(record)
        status, _, error = review("nothing", "--data", tmp_path / "data")
        assert (status, "neither a file nor a game" in error) == (2, True)
    finally:
        services(app).close()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "begins with lines such as"),
        (b"\xff\xd8\xff\xe0" + bytes(range(256)), "begins with lines such as"),
        (b"game: pig\nplayers: A\nroll 7", "Line 3"),
        (b"x" * 9_000_000, "too large"),
    ],
    ids=["empty", "a photo", "a bad move", "huge"],
)
def test_a_bad_file_gets_one_line(review, record, content, cause):
    record.write_bytes(content)
    status, out, error = review(record)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_what_is_not_there_is_named_and_nothing_is_created(review, record, tmp_path):
    for args, cause in [
        ([tmp_path / "lost.txt"], "No such file"),
        ([], "No game is stored"),
        ([record, "--player", "Cy"], "The players: Ann and"),
    ]:
        status, _, error = review(*args, "--data", tmp_path / "data")
        assert status == 2
        assert cause in error
    assert not (tmp_path / "data").exists()
