"""A pipe and a file read the same bytes as the same names."""

import json
import sys

import pytest

from pipsight.cli.main import run
from pipsight.scoring import BadRecord, read_record

HEADER = "game: pig\nplayers: A, B\n"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def piping(moves):
        (tmp_path / "moves").write_bytes(moves)
        with (tmp_path / "moves").open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            status = run(["play", "pig", "--players", "A,B", "--json"])
        out, err = capsys.readouterr()
        return status, tuple(json.loads(out.splitlines()[-1])["totals"]), err

    return piping


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["", "\r\n"])
def test_a_name_keeps_its_letters(play, encoding, end):
    moves, names = f"join Šárka’s\njoin Zoë{end}", ("A", "B", "Šárka’s", "Zoë")
    assert play(moves.encode(encoding))[:2] == (0, names)
    assert read_record((HEADER + moves).encode(encoding)).names == names


@pytest.mark.parametrize(("encoding", "cut"), [("cp850", None), ("utf-16", -1)])
def test_a_name_that_cannot_be_decoded_says_so(play, encoding, cut):
    status, names, err = play("join Jürgen".encode(encoding)[:cut])
    assert (status, names) == (2, ("A", "B")) and "line 1" in err and "UTF-8" in err
    with pytest.raises(BadRecord, match="UTF-8"):
        read_record(f"{HEADER}join Jürgen".encode(encoding)[:cut])
