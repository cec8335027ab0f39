import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.solvers import pig
from pipsight.scoring.advice.tables import fill_order
from tests.scoring.playing import played, start

PATIENCE = 120


@pytest.fixture
def slow_pig(monkeypatch):
    """Pig's table, whose build waits for `release` and fails while `failures` last."""
    build = SimpleNamespace(release=threading.Event(), count=0, failures=0)
    solve = pig.solve_duel

    def solve_when_released(size, horizon):
        build.count += 1
        assert build.release.wait(PATIENCE)
        if build.count <= build.failures:
            raise MemoryError
        return solve(size, horizon)

    monkeypatch.setattr(pig, "solve_duel", solve_when_released)
    yield build
    build.release.set()


def finish_builds():
    while builds := [thread for thread in threading.enumerate() if thread.name == "pipsight-table"]:
        builds[0].join(PATIENCE)


def test_a_game_without_an_adviser_has_no_chances(shown):
    assert "win_chance" not in shown(start("uno-dominos"))


def test_a_caller_that_cannot_wait_is_called_back_once(slow_pig):
    analyst, match, calls = Analyst(), played("pig", "roll 4"), []

    def on_ready():
        calls.append(analyst.analyse(match, wait=False).to_json())

    for _ in range(3):
        early = analyst.analyse(match, wait=False, on_ready=on_ready).to_json()
    assert (early["advice_pending"], early["advice"], early["win_chance_exact"]) == (True, [], False)
    assert sum(early["win_chance"].values()) == 1
    assert early["win_chance_stand_in"]
    assert analyst.chance_history(match, wait=False) is None
    slow_pig.release.set()
    finish_builds()
    assert calls == [analyst.analyse(match).to_json()]
    assert not {"advice_pending", "win_chance_stand_in"} & set(calls[0])
    assert slow_pig.count == 1


def test_threads_that_wait_share_one_build(slow_pig):
    analyst = Analyst()
    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(analyst.analyse, [played("pig", f"roll {face}") for face in (2, 3, 4, 5)])
        slow_pig.release.set()
        assert all(answer.advice.choices for answer in answers)
    assert slow_pig.count == 1


def test_a_failed_build_is_logged_and_tried_again(slow_pig, caplog):
    analyst, match = Analyst(), played("pig", "roll 4")
    slow_pig.failures = 1
    slow_pig.release.set()
    for _ in range(2):
        assert analyst.analyse(match, wait=False).pending
        finish_builds()
    assert "could not be built" in caplog.text
    assert not analyst.analyse(match, wait=False).pending


def test_a_warmed_table_is_never_pending_even_after_a_restart(tmp_path):
    Analyst(tmp_path).warm(start("pig"))
    finish_builds()
    assert not Analyst(tmp_path).analyse(played("pig", "roll 4"), wait=False).pending


def test_a_host_with_one_thread_builds_in_the_jobs_that_it_is_given():
    jobs, calls, match = [], [], played("pig", "roll 4")
    analyst = Analyst(submit=jobs.append)
    assert analyst.analyse(match, wait=False, on_ready=lambda: calls.append("ready")).pending
    for job in jobs:
        job()
    assert (len(jobs), calls) == (1, ["ready"])
    assert not analyst.analyse(match, wait=False).pending


@pytest.mark.parametrize(
    ("game", "players"), [("pig", "AB"), ("pig", "ABC"), ("super-six", "ABCD"), ("blackjack", "ABCDE")]
)
def test_another_process_can_build_a_table_which_is_then_kept(tmp_path, analyst, game, players):
    orders, match = [], played(game, "roll 456" if game == "blackjack" else "roll 4", players)
    phone = Analyst(tmp_path, submit=lambda job: job(), builder=lambda *order: orders.append(order))
    phone.warm(match)
    assert phone.analyse(match, wait=False).pending
    orders.pop()[1](None)
    assert phone.analyse(match, wait=False).pending
    ((order, deliver),) = orders
    deliver(fill_order(order))
    assert phone.analyse(match, wait=False) == analyst.analyse(match)
    assert not Analyst(tmp_path).analyse(match, wait=False).pending


def test_numpy_is_not_loaded_before_a_solver_is_asked_for():
    program = """
import sys
from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst, computer
analyst = Analyst(submit=lambda job: None)
analyst.warm()
Match.start("big-roller", ["A"]).play("roll 33345")
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("players", ["A", "AB"])
def test_every_choice_has_its_cost_against_the_best(shown, players):
    best, other = shown(played("pig", "roll 4", players))["advice"]
    assert best["cost"] == 0
    assert other["cost"] == abs(other["value"] - best["value"]) > 0


def test_a_game_ended_early_does_not_end_on_a_certainty(analyst, shown):
    match = played("pig", "bank 10, end")
    assert (shown(match)["win_chance_exact"], shown(match)["win_chance_stand_in"]) == (False, True)
    assert analyst.chance_history(match)[-1]["win_chance"] == shown(played("pig", "bank 10"))["win_chance"]


def test_names_stay_text_and_follow_a_rename(shown):
    match = played("super-six", "roll 6, roll 6, roll 1", ["{1}", "{oops"])
    assert "Leaves {oops to throw" in shown(match)["advice"][1]["why"]
    renamed = shown(match.play("rename #2 Bo"))
    assert "Leaves Bo to throw" in renamed["advice"][1]["why"]
    assert list(renamed["win_chance"]) == ["{1}", "Bo"]


def test_chances_without_a_contest(shown):
    assert shown(start("pig", "A"))["win_chance"] == {"A": 1}
    assert shown(played("pig", "bank 10, end"))["win_chance"] == {"A": 1, "B": 0}
    assert shown(played("stuck-in-the-mud", "total 9, total 9", rounds=1))["win_chance"] == {
        "A": 0.5,
        "B": 0.5,
    }


def test_nothing_is_called_exact_while_a_player_is_due_to_sit_out(shown):
    state = shown(played("pig", "roll 4, sit-out B"))
    assert (state["advice_exact"], state["win_chance_exact"]) == (False, False)
    assert "sit out" in state["advice_note"]


def test_the_history_runs_from_the_start_by_turns_to_the_result(analyst):
    history = analyst.chance_history(played("pig", "roll 5, hold, join C, roll 1, roll 6, roll 6", goal=10))
    assert [point["moves"] for point in history] == [0, 2, 4, 6]
    assert history[0]["win_chance"]["C"] == 0
    assert history[-1]["win_chance"] == {"A": 0, "B": 0, "C": 1}


def test_the_history_of_a_long_game_is_thinned(analyst):
    match = Match.start("round-the-clock", ["A", "B"])
    for _ in range(500):
        match = match.play("miss")
    history = analyst.chance_history(match)
    assert 60 < len(history) <= 122
    assert history[-1]["moves"] == 500
