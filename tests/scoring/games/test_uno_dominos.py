import pytest

from pipsight.scoring import UnreadableMove
from pipsight.scoring.games.uno_dominos.notation import read_halves
from pipsight.scoring.games.uno_dominos.tiles import HALVES
from tests.scoring.playing import play, played, refused, start, totals, turn

A_ON_TWO_TILES = ", ".join(["draw, pass, lay r1 r2 on 1"] * 3 + ["draw, pass"])


def opened(moves="", players="ABCD", **rules):
    """A opens with double red 7."""
    return played("uno-dominos", ", ".join(filter(None, ["open A r7", moves])), players, **rules)


def card(match):
    return match.to_json()["card"]


def test_the_opening_doublet_has_four_open_sides():
    match = played("uno-dominos", "draw, draw, open B blue 9 blue 9", "ABC")
    assert [end["half"] for end in card(match)["ends"]] == ["blue-9"] * 4
    assert (card(match)["tiles"], card(match)["pile"], turn(match)) == ([7, 6, 6], 61, "C")


@pytest.mark.parametrize("tile", ["r7 r8", "r-skip g-skip", "red skip", "wild"])
def test_only_a_numbered_doublet_opens(tile):
    assert "numbered doublet" in refused(start("uno-dominos"), f"open A {tile}")


@pytest.mark.parametrize(
    ("end", "half"), [("g3", "g9"), ("g3", "b3"), ("g3", "wild"), ("wild", "y1"), ("g-skip", "y-skip")]
)
def test_a_half_matches_by_colour_number_or_word(end, half):
    assert card(opened(f"lay r1 {end}, lay {half} b8 on 1"))["ends"][0]["half"] == "blue-8"


def test_a_doublet_may_have_two_colours_and_either_one_matches():
    match = played("uno-dominos", "open A r7 b7, lay b1 g3 on 1")
    assert "another doublet" in refused(match, "lay r5 y5")
    match = match.play("lay y5 g5 on 1")
    assert card(match)["ends"][0]["label"] == "green or yellow 5"
    assert card(match.play("lay y1 y2"))["ends"][0]["half"] == "yellow-2"


def test_a_tile_is_turned_round_if_only_its_second_half_fits():
    assert card(opened("lay g3 r1"))["ends"][0]["half"] == "green-3"


def test_an_illegal_tile_is_refused_with_the_reason():
    assert "neither half matches red 7" in refused(opened(), "lay g3 b4")
    assert "never laid against another doublet" in refused(opened(), "lay r3 r3")
    assert "another doublet" in refused(opened("lay r1 g3, lay g3 g3"), "lay b3 y3 on 1")
    assert "nothing is laid against a Dead End" in refused(opened("lay r1 dead end"), "lay wild r1 on 1")
    assert "a Dead End matches nothing" in refused(opened("lay r1 wild"), "lay dead dead on 1")
    assert "no end 5" in refused(opened(), "lay r1 r2 on 5")


def test_a_tile_that_fits_different_ends_is_asked_about():
    match = opened("lay r1 g3")
    assert "on 1 (green 3), on 2 (red 7)" in refused(match, "lay r3 b4")
    assert [end["moves"] for end in match.state.where("b3 y4")] == [["lay blue-3 yellow-4 on 1"], [], [], []]


@pytest.mark.parametrize(
    ("half", "next_up", "tiles"),
    [
        ("r1", "C", [5, 5, 6, 6]),
        ("red skip", "D", [5, 5, 6, 6]),
        ("red reverse", "A", [5, 5, 6, 6]),
        ("red draw 2", "D", [5, 5, 8, 6]),
        ("wild draw 4", "D", [5, 5, 10, 6]),
    ],
)
def test_a_word_that_touches_acts_at_once(half, next_up, tiles):
    match = opened(f"lay {half} g3")
    assert (turn(match), card(match)["tiles"]) == (next_up, tiles)


def test_an_open_word_waits_until_a_tile_is_laid_against_it():
    match = opened("lay r1 g+2")
    assert (turn(match), card(match)["ends"][0]["waiting"]) == ("C", "Draw 2")
    match = match.play("lay g5 y1 on 1")
    assert (turn(match), card(match)["tiles"]) == ("A", [5, 5, 5, 8])


def test_a_doublets_word_acts_once():
    match = opened("lay r1 g3, lay g+2 g+2 on 1, lay g5 y1 on 1")
    assert (turn(match), card(match)["tiles"]) == ("B", [4, 5, 5, 8])


def test_two_words_both_act_the_older_first():
    reverse_first = opened("lay r1 g-rev, lay g+2 y1 on 1")
    assert (card(reverse_first)["tiles"], turn(reverse_first)) == ([5, 7, 5, 6], "A")
    draw_first = opened("lay r1 g+2, lay g-rev y1 on 1")
    assert (card(draw_first)["tiles"], turn(draw_first)) == ([5, 5, 5, 8], "B")


def test_a_word_never_hits_its_own_player():
    match = opened("lay r1 g+2, lay b+2 y1 on 1", "AB")
    assert (card(match)["tiles"], turn(match)) == ([4, 9], "A")


def test_an_upheld_challenge_takes_the_tile_back():
    match = opened("lay wild4 g3, challenge upheld")
    assert (card(match)["tiles"], turn(match)) == ([5, 10, 6, 6], "C")
    assert card(match)["ends"] == card(opened())["ends"]


def test_a_challenge_comes_at_once_and_only_once():
    assert card(opened("lay wild4 g3, challenge failed"))["tiles"] == [5, 5, 10, 6]
    for moves in ("lay wild4 g3, challenge failed", "lay wild4 g3, draw", "lay wild g3"):
        assert "right after a Wild Draw 4" in refused(opened(moves), "challenge upheld")


def test_who_cannot_play_draws_one_and_may_lay_it():
    assert "draws a tile first" in refused(opened(), "pass")
    assert "one draw" in refused(opened("draw"), "draw")
    assert card(opened("draw, lay r1 r2"))["tiles"] == [5, 6, 6, 6]
    assert turn(opened("draw, pass")) == "C"


def test_uno_and_its_penalty():
    match = opened(A_ON_TWO_TILES, "AB")
    assert "has 2 tiles" in refused(match, "catch A")
    assert card(play(match, "lay r1 r2 on 1, catch"))["tiles"][0] == 3
    assert "already called" in refused(play(match, "lay r1 r2 on 1 uno"), "catch A")
    assert "already called" in refused(play(match, "lay r1 r2 on 1, UNO!"), "catch A")


def test_going_out_scores_the_tiles_that_the_others_hold():
    match = opened(f"{A_ON_TWO_TILES}, lay r1 r2 on 1 uno, lay r3 r4 on 2, lay r+2 r2 on 1", "AB")
    assert "has 11 tiles, not 1" in refused(match, "left r1 r2")
    match = match.play("left wild wild4 dead r-skip" + " g1 g2" * 9)
    assert (totals(match), card(match)["phase"], card(match)["tiles"]) == ([167, 0], "opening", [6, 6])


def test_a_last_tile_may_be_challenged():
    match = opened(
        f"{A_ON_TWO_TILES}, lay r1 r2 on 1 uno, draw, pass, lay wild4 r2 on 1, challenge upheld", "AB"
    )
    assert (card(match)["phase"], card(match)["tiles"], turn(match)) == ("playing", [5, 11], "B")


def test_a_blocked_round_goes_to_the_lowest_hand():
    match = opened(", ".join(["draw, pass"] * 69), "AB")
    assert "pile is empty" in refused(match, "draw")
    assert card(play(match, "pass, lay r1 r2, pass"))["phase"] == "playing"
    match = play(match, "pass, pass, left 400, left 300")
    assert (totals(match), card(match)["rounds"][0]["blocked"]) == ([0, 400], True)


def test_the_score_pad_takes_only_the_tiles_left():
    match = played("uno-dominos", "out B, left r7 wild, left 30", "ABC", mode="score", goal=100)
    assert (totals(match), match.finished) == ([0, 87, 0], False)
    assert "Only the hands" in refused(match, "lay r1 r2")
    assert "Only one player" in refused(match.play("out A"), "out C")
    assert play(match, "left C 10, left 3, left 0").winners == ["B"]


def test_the_values_are_editable():
    match = played(
        "uno-dominos", "out A, left r7 wild dead r-rev", mode="score", numbers=1, wild=30, dead_end=2
    )
    assert totals(match) == [53, 0]


@pytest.mark.parametrize("code", HALVES)
def test_every_half_is_read_by_its_code_and_its_label(code):
    half = HALVES[code]
    assert read_halves(f"{code} / {half.label.worded().upper()}, {code}") == (half,) * 3


@pytest.mark.parametrize(
    "move", ["lay r7", "lay r0 r1", "lay r10 r1", "lay pink-1 r1", "open r7", "left r7", "challenge"]
)
def test_unreadable_moves(move):
    assert refused(opened(), move, UnreadableMove)


@pytest.mark.parametrize("begun", ["", "open A r7, ", "open A r7, lay r1 g2, draw, "])
@pytest.mark.parametrize("count", ["out B, left A 30, left C r1 r2", "left C 3, left A 30, out B"])
def test_any_round_can_be_finished_by_counting_the_hands(begun, count):
    match = played("uno-dominos", begun + count, "ABC")
    assert totals(match) == [0, 33, 0]
    assert (card(match)["phase"], card(match)["refereed"], card(match)["tiles"]) == ("opening", True, [6] * 3)
    assert totals(play(match, "open A r7, out A, left B 2, left C 3")) == [5, 33, 0]


def test_a_house_may_have_refereed_rounds_played_out():
    assert "house rules" in refused(opened(**{"count-early": "no"}), "out B")


def test_either_half_of_a_wild_draw_4_can_be_challenged():
    assert "challenge" in refused(opened("lay r1 wild4", challenge="touching-half"), "challenge upheld")
    match = opened("lay r1 wild4, challenge upheld")
    assert (card(match)["tiles"], card(match)["ends"][0]["half"]) == ([5, 10, 6, 6], "red-7")


def test_an_upheld_challenge_tells_the_victim_to_put_four_back():
    assert opened("lay wild4 r1, challenge upheld").call == (
        "B takes the Wild Draw 4 back. C puts back 4 tiles. B draws 4."
    )


def test_four_dead_ends_are_counted_at_once():
    match = opened(", ".join(f"lay r1 dead-end on {end}" for end in (1, 2, 3)))
    assert "no place" in refused(match, "block")
    match = play(match, "lay r1 dead-end on 4, block, left A 8, left B 20, left C 30, left D 40")
    assert totals(match) == [90, 0, 0, 0]


def test_a_count_for_a_named_hand_outlasts_other_counts_but_not_its_round():
    match = played("uno-dominos", "out A, left B 3", "ABC", mode="score")
    assert match.means_as_at(1, "left #3 9")
    assert not match.means_as_at(1, "left 9")
    assert not match.play("left C 4").means_as_at(1, "left #3 9")
