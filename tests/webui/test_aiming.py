import numpy as np
import pytest

from tests.vision.watch.drawn import PerfectReader, drawn_clip
from tests.webui.test_camera import Webcam, moves

LAWN = np.kron(
    np.random.default_rng(1).integers(40, 220, (50, 90, 3), np.uint8), np.ones((6, 6, 1), np.uint8)
)


def test_the_die_that_the_camera_is_aimed_by_is_no_throw(open_api):
    api, player = open_api(reader=PerfectReader()), drawn_clip().player
    webcam = Webcam(api, game := api.start("pig", ["Ann"]))
    api.post(webcam.path, {"aiming": True})
    webcam.film(player.wait(0.6))
    assert (webcam.status["aim"], webcam.status["readable"]) == ("no-die", [])
    webcam.film(player.throw([4], places=[(120, 60)]), player.wait(0.7))
    assert [die["value"] for die in webcam.status["dice"]] == [4]
    assert webcam.status["aim"] in ("ready", "closer")

    assert api.post(webcam.path, {"aiming": False})["aim"] is None
    webcam.film(player.wait(0.7))
    assert (moves(api, game), webcam.status["question"]) == ([], None)
    webcam.film(player.throw([5], places=[(220, 120)]), player.wait(0.7))
    assert moves(api, game) == ["roll 5"]


def test_a_camera_that_is_given_back_is_no_longer_being_aimed(api):
    webcam = Webcam(api, api.start("pig"))
    api.post(webcam.path, {"aiming": "yes"}, 400)
    api.post(webcam.path, {"aiming": True})
    webcam.cameras.of(webcam.game_id).release(webcam.sender)
    assert Webcam(api, webcam.game_id).status["aiming"] is False


def test_a_knock_is_told_until_the_new_view_is_accepted(open_api):
    api = open_api(reader=(reader := PerfectReader()))
    next(reader.frames(drawn_clip().player.wait(0.1)))
    webcam = Webcam(api, api.start("pig"))
    frames = iter(range(100))

    def knocked_after(*shifts):
        for shift in shifts:
            webcam.send(LAWN[:270, shift : shift + 480], next(frames) / 5)
        return webcam.status["knocked"]

    assert not knocked_after(0, 0, 0)
    assert knocked_after(15, 30, 45, 45)
    api.post(webcam.path, {"aiming": False})
    assert not knocked_after(45, 45)


BLACK, SKY, TURNED = LAWN * 0, LAWN * 0 + 200, LAWN.swapaxes(0, 1)
SECOND_BY_SECOND = {
    "falls on its lens": ([LAWN] + [BLACK] * 5, True),
    "falls on its back": ([LAWN] + [SKY] * 6, True),
    "falls on its side": ([LAWN] * 3 + [TURNED], True),
    "starts": ([BLACK] * 6 + [SKY, TURNED, LAWN, LAWN], False),
    "is covered for a moment": ([LAWN, BLACK, BLACK, LAWN, SKY, SKY] + [LAWN] * 5, False),
    "sends more pixels": ([LAWN] * 3 + [LAWN.repeat(2, 0).repeat(2, 1), LAWN], False),
}


@pytest.mark.parametrize(("pictures", "knocked"), SECOND_BY_SECOND.values(), ids=SECOND_BY_SECOND)
def test_a_phone_that_falls_over_has_been_knocked(open_api, pictures, knocked):
    api = open_api(reader=(reader := PerfectReader()))
    next(reader.frames(drawn_clip().player.wait(0.1)))
    webcam = Webcam(api, api.start("pig"))
    for seconds, picture in enumerate(pictures):
        webcam.send(picture, seconds)
    assert webcam.status["knocked"] == knocked
    switched_lens = Webcam(api, webcam.game_id)
    switched_lens.send(TURNED, 20)
    assert not switched_lens.status["knocked"]
