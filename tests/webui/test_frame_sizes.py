"""What a sender is told so that it can spare the network, and when its frames are decoded."""

from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import cv2
import numpy as np
import pytest

from pipsight.vision import Reading
from tests.vision.watch.drawn import PerfectReader, drawn_clip, one_throw

FRAME = cv2.imencode(".png", np.full((90, 160, 3), 120, np.uint8))[1].tobytes()


def lend(api):
    path = f"/api/games/{api.start('bunco')}/camera"
    return f"{path}/frames?sender={api.post(f'{path}/sender', status=201)['sender']}"


def test_a_webcam_is_told_of_the_dice_that_are_being_read(open_api):
    reader = PerfectReader()
    api = open_api(reader=reader)
    frames, told = lend(api), []
    for frame in reader.frames(one_throw(drawn_clip().player)):
        jpeg = cv2.imencode(".jpg", frame.pixels)[1].tobytes()
        told.append(api.post(f"{frames}&arriving=yes&ms={round(frame.seconds * 1000)}", jpeg)["arriving"])
    assert (told[0], max(map(len, told)), told[-1]) == ([], 3, [])
    assert all(0 < die["box"][0] < die["box"][2] < 1 for dice in told for die in dice)


@pytest.mark.server_only
@pytest.mark.parametrize(("route", "refusal"), [("viewfinder", 503), ("webcam", 204)])
def test_a_frame_that_comes_while_another_is_read_is_never_decoded(open_api, monkeypatch, route, refusal):
    api = open_api(reader=PerfectReader(lambda *_: Reading(160, 90, ())))
    path = lend(api) if route == "webcam" else f"/api/games/{api.start('bunco')}/viewfinder?device=a"
    host, opened = api.services.host, []
    open_photo = host.open_photo

    async def opening(data):
        opened.append(data)
        if len(opened) == 1:
            with ThreadPoolExecutor() as other:
                other.submit(api.post, f"{path}&ms=2", FRAME, refusal).result()
        return await open_photo(data)

    monkeypatch.setattr(host, "open_photo", opening)
    monkeypatch.setattr(host, "_cores", Semaphore(2))
    api.post(f"{path}&ms=1", FRAME, 204 if route == "webcam" else 200)
    assert len(opened) == 1


def test_a_sender_with_a_larger_copy_is_told_of_small_dice_and_nothing_is_entered(api, staged):
    game, photo = api.start("big-roller"), staged.photo("23344")
    path = f"/api/games/{game}/photos?version=0&id=a"
    for each in "/api/read?least=999", f"{path}&least=999":
        assert "too small" in api.post(each, photo, 412)["error"]
    assert api.post(f"{path}&least=5", photo)["entered"] == ["roll 23344"]
