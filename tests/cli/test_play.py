import io
import json
import random
import subprocess
import sys

import pytest

from pipsight.cli.main import run
from pipsight.scoring import read_record
from pipsight.vision import Die, Doubt, Reading

PIG = ("pig", "--players", "A,B", "--rule", "goal=20")
MUD = ("stuck-in-the-mud", "--players", "A")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def pipe(tmp_path, monkeypatch, capsys):
    """Pipes moves into `pipsight play --json`. Gives the exit status, the states and the errors."""

    def play(moves, *args):
        path = tmp_path / "moves"
        path.write_bytes(moves.encode() if isinstance(moves, str) else moves)
        with path.open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            status = run(["play", *map(str, args), "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return play


@pytest.fixture
def terminal(monkeypatch, capsys):
    """Types lines at `pipsight play`. Gives the scorecards and the talk."""

    def play(lines, *args):
        monkeypatch.setattr(sys, "stdin", Keyboard("\n".join(lines) + "\n"))
        assert run(["play", *args]) == 0
        return capsys.readouterr()

    return play


@pytest.fixture
def camera(monkeypatch):
    """A photo's name is what it shows: `photo 33345`, with a ? for an unsure reading."""

    class NamedPhotos:
        def read(self, path, expect=None):
            doubt = Doubt.BLURRED if "?" in path.name else None
            corners = random.Random(path.name).sample(range(0, 9000, 20), 9)
            faces = zip(map(int, path.name.strip("?")), corners, strict=False)
            dice = tuple(Die(face, 0.9, (at, 0, at + 9, 9), doubt) for face, at in faces)
            return Reading(9999, 99, dice, None if not expect or len(dice) in expect else Doubt.WRONG_COUNT)

    monkeypatch.setattr("pipsight.cli.playing.photos.load_reader", lambda _: NamedPhotos())


def test_teams_play_a_last_round(pipe):
    teams = "--team", "Reds=Ann, Bo", "--team", "Blues=Cy,Di"
    status, states, _ = pipe("points 3\nskip\npoints -1\nlast round\npoints 1\n", "score pad", *teams)
    assert [state["thrower"] for state in states] == ["Ann", "Cy", "Bo", "Di", "Di", None]
    assert (status, states[-1]["winners"]) == (0, ["Reds"])


def test_a_state_at_the_start_and_after_each_move(pipe):
    status, states, err = pipe("roll 6\nhold\nbank 20\nundo\n", *PIG)
    assert (status, err) == (0, "")
    assert [state["turn"] for state in states] == ["A", "A", "B", None, "B"]
    assert (states[3]["winners"], states[3]["totals"]) == (["B"], {"A": 6, "B": 20})
    assert [choice["move"] for choice in states[1]["advice"]] == ["roll", "hold"]
    assert sum(states[1]["win_chance"].values()) == pytest.approx(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_moves_however_saved(pipe, encoding, line_end):
    moves = line_end.join(["ROLL 6", "", "  ", "# a comment", "Hold"])
    status, states, _ = pipe(moves.encode(encoding), *PIG)
    assert (status, len(states), states[-1]["totals"]["A"]) == (0, 3, 6)


@pytest.mark.parametrize(
    "bad", [b"roll 7", b"hold", b"dance", b"\xff\x00\x1b", b"4" * 50_000, b"photo"], ids=len
)
def test_from_a_pipe_a_refused_move_prints_no_state_and_ends_it(pipe, bad):
    status, states, err = pipe(b"roll 1\n" + bad + b"\nroll 4\n", *PIG)
    assert (status, len(states), len(err.splitlines())) == (2, 2, 1)
    assert "line 2" in err


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("chess", "--players", "A"), "big-roller"),
        (("pig", "--players", "A,,B"), "empty"),
        (("pig", "--players", "A, a"), "twice"),
        ((*PIG, "--rule", "goal"), "NAME=VALUE"),
        ((*PIG, "--rule", "sticks=3"), "no rule"),
        ((*PIG, "--computer", "B=best"), "easy, medium or hard"),
        (("pig",), "--players"),
    ],
)
def test_a_bad_setup(pipe, args, cause):
    status, states, err = pipe("", *args)
    assert (status, states, len(err.splitlines())) == (2, [], 1)
    assert cause in err


def test_each_state_is_flushed_before_the_next_move_is_read():
    command = [sys.executable, "-m", "pipsight.cli", "play", *MUD, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["version"] == 0
        process.stdin.write(b"roll 13346\r\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["totals"] == {"A": 17}
    assert process.returncode == 0


def test_the_computer_answers_and_undo_goes_back_past_it(pipe):
    args = (*PIG[:3], "--rule", "goal=50", "--computer", "B=easy", "--seed", 1)
    status, states, _ = pipe("bank 2\nundo\n", *args)
    assert status == 0
    assert [move["source"] for move in states[-2]["moves"]][:2] == ["tap", "computer"]
    assert (states[-2]["turn"], states[-1]["moves"]) == ("A", [])
    assert pipe("bank 2\nundo\n", *args)[1] == states


def test_a_saved_game_replays_and_no_file_is_overwritten(pipe, tmp_path):
    record = tmp_path / "game.txt"
    pipe("roll 6\nhold\nroll 9\n", *PIG, "--save", record)
    status, _, err = pipe("bust\n", *PIG, "--save", record)
    assert (status, "exists already" in err) == (2, True)
    assert read_record(record.read_bytes()).totals == {"A": 6, "B": 0}


def test_a_real_photo_is_the_throw(pipe, fixture_photo, tmp_path):
    photo = fixture_photo(count=5)
    copy = tmp_path / "My Würfel.JPG"
    copy.write_bytes(photo.path.read_bytes())
    status, states, _ = pipe(f'Photo "{copy}"\r\n', *MUD)
    assert (status, states[-1]["last"]["dice"], states[-1]["last"]["source"]) == (
        0,
        list(photo.values),
        "photo",
    )
    status, states, err = pipe(f"photo {tmp_path / 'moves'}\n", *MUD)
    assert (status, len(states), "moves" in err) == (2, 1, True)


def test_stuck_dice_may_stay_in_the_photo(pipe, camera):
    assert pipe("photo 25666\nphoto 25134\nphoto 666\n", *MUD)[1][-1]["totals"] == {"A": 26}


@pytest.mark.parametrize(
    ("photo", "cause"), [("13346?", "Blurred"), ("1334", "1 more die"), ("133466", "6 dice, not 5")]
)
def test_from_a_pipe_a_doubtful_photo_is_never_entered(pipe, camera, photo, cause):
    status, states, err = pipe(f"photo {photo}\n", *MUD)
    assert (status, len(states), cause in err) == (2, 1, True)


def test_at_a_terminal_a_doubtful_photo_is_asked_about(terminal, camera):
    lines = ["photo 13346?", "", "photo 13346?", "a", "photo 1334", "1 3 3 4 4", "moves"]
    assert terminal(lines, *MUD).err.endswith("   1  A: roll 13346\n   2  A: roll 13344\n> ")


def test_the_same_photo_twice_is_asked_about_but_not_from_a_pipe(terminal, pipe, camera):
    err = terminal(["photo 13346", "photo 13346", "", "photo 13346", "a", "moves"], *MUD).err
    assert (err.count("Is it a new throw?"), err.count("A: roll 13346")) == (2, 2)
    assert pipe("photo 13346\nphoto 13346\n", *MUD)[1][-1]["move_count"] == 2


def test_a_question_about_a_photo_takes_another_photo_or_quit(terminal, camera):
    lines = ["photo 1334", "photo 13346", "moves", "photo 133", "quit", "roll 66666"]
    out, err = terminal(lines, *MUD)
    assert "A: roll 13346" in err
    assert "6, 6, 6" not in out


def test_another_photo_adds_to_the_throw(terminal, camera):
    err = terminal(["photo 133", "add", "add 346", "a", "moves"], *MUD).err
    assert "2 more dice" in err
    assert "a) 3 in both" in err
    assert "A: roll 13346" in err


def test_a_dropped_spare_is_proposed_again(terminal, camera):
    assert "Leave out the 1, as before?" in terminal(["photo 133446", "a", "photo 166664", "a"], *MUD).err


def test_at_a_terminal_a_refused_move_does_not_end_it(terminal):
    out, err = terminal(["roll 7", "help", "roll 6", "hint", "hold", "quit", "roll 5"], *PIG)
    assert "not 7" in err
    assert "bank 18" in err
    assert "A banks 6" in out
    assert "throws 5" not in out


def test_a_correction_is_asked_about_and_shown_before_it_is_made(terminal):
    lines = [
        "roll 1",
        "bank 5",
        "correct 1 roll 6",
        "stand",
        "hold",
        "n",
        "correct 1 roll 4; hold",
        "y",
        "moves",
    ]
    err = terminal(lines, *PIG).err
    assert "A's turn now goes on" in err
    assert "A: 0 -> 6" in err
    assert "Nothing was changed" in err
    assert "1  A: roll 4\n   2  A: hold\n   3  B: bank 5" in err


def test_the_wait_for_a_table_is_explained(terminal, monkeypatch, tmp_path):
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path))
    assert ["first time" in terminal([], *PIG).err for _ in range(2)] == [True, False]


def test_advice_can_be_on_request(terminal):
    out, err = terminal(["advice A request", "roll 6", "hint"], *PIG)
    assert ("> roll" in out, "> roll" in err) == (False, True)


def test_names_are_not_markup_and_a_0_is_not_an_open_box(terminal):
    out = terminal(["score ones 0"], "big-roller", "--players", "[red]A,:smile:").out
    assert "[red]A scores 0" in out
    assert ":smile:: Throw" in out
    assert [line.split() for line in out.splitlines() if "Ones " in line][-1] == ["Ones", "0", "-"]


def test_twelve_long_names_fit_the_terminal(terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    players = ",".join(f"Bartholomew Longname {seat}" for seat in range(12))
    assert terminal([], "big-roller", "--players", players).out.count("Three of a kind") == 3


def test_where_a_tile_may_go(terminal, pipe):
    lines, uno = ["open A r7", "lay r1 g3", "where b3 y4"], ("uno-dominos", "--players", "A,B")
    assert "End 1: lay blue-3 yellow-4 on 1\nEnd 2: neither half matches red 7" in terminal(lines, *uno).out
    *_, before, asked = pipe("\n".join(lines), *uno)[1]
    assert [end["moves"] for end in asked.pop("where")] == [["lay blue-3 yellow-4 on 1"], [], [], []]
    assert asked == before


def test_the_lowest_throw_starts_and_those_tied_throw_again(pipe):
    throws = "roll 66\n13\n\n2 2\nroll 56\nroll 12\n"
    status, states, _ = pipe(f"{throws}bank 8\n", "pig", "--players", "A,B,C", "--who-starts")
    assert (status, [state["turn"] for state in states]) == (0, ["C", "A"])
    assert list(states[-1]["totals"].items()) == [("C", 8), ("A", 0), ("B", 0)]


@pytest.mark.parametrize(
    ("moves", "cause"), [("34\nhold\n", "line 2"), ("7\n", "not 7"), ("34", "B's throw")]
)
def test_a_bad_throw_for_who_starts(pipe, moves, cause):
    status, states, err = pipe(moves, *PIG, "--who-starts")
    assert (status, states, cause in err) == (2, [], True)


def test_at_a_terminal_the_computer_throws_for_the_start_itself(terminal):
    out, err = terminal(["4", "1 1"], *PIG, "--computer", "B=hard", "--seed", "2", "--who-starts")
    assert ("is of two dice" in err, "B throws 6, 6." in err, "A: Throw" in out) == (True, True, True)


def test_a_kept_die_that_could_stand_in_is_asked_about_once_and_never_from_a_pipe(terminal, pipe, camera):
    turn, game = ["roll 12346", "keep 6", "photo 1256"], ("big-roller", "--players", "A")
    err = terminal([*turn, "a", "keep 6", "photo 3346", "moves"], *game).err
    assert (err.count("Were all 4 dice just thrown?"), "5  A: roll 3346" in err) == (1, True)
    assert pipe("\n".join(turn), *game)[1][-1]["dice"] == [1, 2, 5, 6, 6]
