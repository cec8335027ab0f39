import json

from pipsight.cli.main import run


def test_it_lists_the_best_choices_with_their_costs(capsys):
    assert run(["advise", "big-roller", "1", "2", "3", "4", "4"]) == 0
    _, best, *others = capsys.readouterr().out.splitlines()
    assert best.split()[:5] == ["Keep", "4,", "4", "252.2", "best"]
    assert any(line.split()[:7] == ["Keep", "1,", "2,", "3,", "4", "251.1", "1.1"] for line in others)


def test_json_gives_the_points_still_to_come(capsys):
    filled = "ones,twos,threes,fours,fives,3k,4k,fh,small,large,chance"
    args = ["big-roller", "66666", "--filled", filled, "--filled", "big-roll=50", "--upper", "40"]
    assert run(["advise", *args, "--throws-left", "0", "--json"]) == 0
    (only,) = json.loads(capsys.readouterr().out)["advice"]
    assert (only["move"], only["value"]) == ("score sixes", 30 + 35 + 100)


def test_a_bad_question_is_one_line(capsys):
    assert run(["advise", "yatzy", "123"]) == 2
    assert capsys.readouterr().err == "pipsight: Yatzy needs 5 dice, not 3.\n"
