import queue
import shutil
import struct
import subprocess
import threading
import time
from contextlib import closing
from itertools import islice, pairwise

import cv2
import numpy as np
import pytest

from pipsight.vision.sources import BadSource, Frame, Outage, capture, open_source, opening, without_secrets
from pipsight.vision.sources.opening import LiveSource
from tests.vision.watch.streams import NetworkCamera, write_video


def everything_in(path):
    with closing(open_source(str(path))) as source:
        return list(source)


@pytest.fixture
def camera(monkeypatch):
    monkeypatch.setattr(capture, "STALL_SECONDS", 1.5)
    with closing(NetworkCamera()) as running:
        yield running


def until(kind, events):
    return next(event for event in islice(events, 2000) if isinstance(event, kind))


@pytest.mark.parametrize("name", ["a.mp4", "Würfel 骰子 100%.MP4", "no extension"])
def test_a_file_is_read_whole_with_its_times(tmp_path, name):
    frames = everything_in(write_video(tmp_path / "video.mp4").rename(tmp_path / name))
    assert [frame.seconds for frame in frames] == pytest.approx([index / 10 for index in range(20)])


@pytest.mark.parametrize(
    ("turn", "shape", "corner"),
    [
        ((0, 1, -1, 0), (96, 64), (4, -4)),
        ((-1, 0, 0, -1), (64, 96), (-4, -4)),
        ((0, -1, 1, 0), (96, 64), (-4, 4)),
    ],
    ids=["90", "180", "270"],
)
def test_a_rotation_tag_is_obeyed(tmp_path, turn, shape, corner):
    path = write_video(tmp_path / "phone.mp4")
    data = bytearray(path.read_bytes())
    matrix = data.index(b"tkhd") + 44
    a, b, c, d = (entry << 16 for entry in turn)
    data[matrix : matrix + 20] = struct.pack(">5i", a, b, 0, c, d)
    path.write_bytes(data)
    pixels = everything_in(path)[0].pixels
    assert pixels.shape[:2] == shape
    assert pixels[corner].min() > 200


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to make the video")
def test_a_varying_frame_rate_keeps_each_frame_at_its_own_time(tmp_path):
    steady, varying = write_video(tmp_path / "steady.mp4"), tmp_path / "varying.mp4"
    thinned = ["-vf", "select='lt(n,10)+not(mod(n,3))'", "-fps_mode", "vfr"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", steady, *thinned, varying], check=True)
    gaps = [later.seconds - earlier.seconds for earlier, later in pairwise(everything_in(varying))]
    assert gaps == pytest.approx([0.1] * 9 + [0.3] * 3)


def test_a_file_that_breaks_off_gives_its_frames_and_says_so(tmp_path):
    path = write_video(tmp_path / "cut.avi", frames=100, codec="MJPG")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    *frames, last = everything_in(path)
    assert len(frames) > 20
    assert "breaks off" in last.message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.mp4", b"", "is empty"),
        ("words.mp4", b"not a video", "not a video"),
        ("notes.txt", b"FFmpeg would play this text as a film.\n" * 400, "not a video"),
        ("photo.jpg", cv2.imencode(".jpg", np.zeros((64, 64, 3), np.uint8))[1].tobytes(), "pipsight read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_video_is_refused_by_name(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadSource, match=f"{name}.*{cause}"):
        open_source(str(tmp_path / name))


def test_a_missing_file_a_folder_and_a_missing_camera_are_told_apart(tmp_path):
    for name, cause in [
        (tmp_path / "none.mp4", "No such file"),
        (tmp_path, "folder"),
        (97, "amera 97"),
        (" ", "No source"),
    ]:
        with pytest.raises(BadSource, match=cause):
            open_source(str(name))


def test_a_password_is_never_shown():
    assert without_secrets("rtsp://me:p@ss@camera.test:554/live?token=1") == "rtsp://camera.test:554/live"
    assert without_secrets("what?.mp4") == "what?.mp4"


def test_a_stream_that_is_off_is_refused(camera):
    camera.plugged_in = False
    with pytest.raises(BadSource, match="No video comes from"):
        open_source(camera.address)


def test_a_stream_that_is_off_can_be_waited_for(camera):
    camera.plugged_in = False
    with closing(open_source(camera.address, patient=True)) as source:
        events = iter(source)
        assert isinstance(next(events), Outage)
        camera.plugged_in = True
        assert until(Frame, events).pixels.shape == (90, 160, 3)


def test_a_stream_that_stalls_says_so_and_is_picked_up_again(camera):
    with closing(open_source(camera.address)) as source:
        events = iter(source)
        before = until(Frame, events)
        camera.stalled = True
        assert "stalled" in until(Outage, events).message
        camera.stalled, camera.grey = False, 200
        after = until(Frame, events)
    assert after.pixels.mean() == pytest.approx(200, abs=3)
    assert after.seconds > before.seconds


def test_a_live_source_gives_only_its_newest_frame():
    class Capture:
        def __init__(self):
            self.waiting = queue.Queue()
            self.reads = 0

        def read(self):
            self.reads += 1
            pixels = self.waiting.get()
            return pixels is not None, pixels

        def release(self):
            pass

    device = Capture()
    with closing(LiveSource(lambda: device, "lost")) as source:
        for number in range(50):
            device.waiting.put(number)
        while device.reads <= 50:
            time.sleep(0.01)
        assert next(iter(source)).pixels == 49
        device.waiting.put(None)
        assert next(iter(source)) == Outage("lost")


class Webcam:
    """Gives more than 640 only in MJPEG. Under DirectShow, it forgets its format when its size is set."""

    def __init__(self, forgetful, rates):
        self._forgetful, self._rates = forgetful, {640: 30, **rates}
        self._format, self.width = cv2.VideoWriter.fourcc(*"YUYV"), 640

    def isOpened(self):
        return True

    def get(self, setting):
        values = {cv2.CAP_PROP_FRAME_WIDTH: self.width, cv2.CAP_PROP_FPS: self._rates[self.width]}
        return float(values.get(setting, self._format))

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FOURCC:
            self._format = value
        elif setting == cv2.CAP_PROP_FRAME_WIDTH and (self._forgetful or capture.codec_of(self) == "MJPG"):
            self.width = value if value in self._rates else self.width
        if setting != cv2.CAP_PROP_FOURCC and self._forgetful:
            self._format = cv2.VideoWriter.fourcc(*"YUYV")


@pytest.mark.parametrize("forgetful", [True, False], ids=["DirectShow", "Video4Linux"])
@pytest.mark.parametrize(
    ("rates", "width"),
    [({1280: 30, 2560: 30}, 2560), ({1280: 30, 1920: 30, 2560: 10}, 1920), ({1280: 30}, 1280)],
)
def test_a_webcam_gives_the_most_pixels_that_it_can_at_full_rate(monkeypatch, forgetful, rates, width):
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: Webcam(forgetful, rates))
    opened = capture.open_camera(0)
    assert (capture.codec_of(opened), opened.width) == ("MJPG", width)


def test_on_macos_a_camera_is_first_opened_on_the_main_thread(monkeypatch):
    threads = []

    def refuse(device):
        threads.append(threading.current_thread())
        raise BadSource("Not allowed yet.")

    monkeypatch.setattr(opening, "_ASKS_ON_MAIN_THREAD", True)
    monkeypatch.setattr(capture, "open_camera", refuse)
    with closing(open_source("0", patient=True)) as source:
        assert next(iter(source)) == Outage("Not allowed yet.")
    assert [thread is threading.main_thread() for thread in threads[:2]] == [True, False]


def test_a_video_that_opencv_cannot_decode_is_named_by_its_format():
    class Undecodable:
        def get(self, setting):
            return cv2.VideoWriter.fourcc(*"AV01") if setting == cv2.CAP_PROP_FOURCC else 30

        def read(self):
            return False, None

        def release(self):
            pass

    with pytest.raises(BadSource, match=r"game.mp4 is an AV1 video.*H.264"):
        opening.Recording(Undecodable(), "game.mp4")
