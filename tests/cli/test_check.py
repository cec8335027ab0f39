"""The reader here is scripted, so that the report can be tried on every kind of mistake."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from PIL import Image

from pipsight.cli.main import run
from pipsight.vision.evaluate.labelled import LabelledDie, Sidecar, write_sidecar
from pipsight.vision.load import open_photo
from pipsight.vision.reading import Die, Doubt, Reading

MISSED, PHANTOM, MISREAD = "table/c_123.jpg", "table/d_none.png", "table/e_66.JPG"
READ_AS = {"lawn/a_35.jpg": "35", "lawn/b_none.jpg": "", MISSED: "12?", PHANTOM: "4?", MISREAD: "65"}


class ScriptedReader:
    """Knows each photo by its height, which no shrinking changes in these tests."""

    def __init__(self):
        self.script = {}
        self.calls = []
        self.memories = []

    def read(self, source, expect=None, memory=None):
        photo = open_photo(source)
        self.calls.append((photo.width, expect))
        self.memories.append(memory)
        text = self.script[photo.height]
        dice = [
            Die(int(face), 0.995, (20 * at, 0, 20 * at + 20, 20), appearance=face.encode())
            for at, face in enumerate(text.strip("?"))
        ]
        return Reading(photo.width, photo.height, tuple(dice), Doubt.MAYBE_MORE if "?" in text else None)


@pytest.fixture
def scripted(monkeypatch):
    reader = ScriptedReader()
    monkeypatch.setattr("pipsight.cli.check.load_reader", lambda _: reader)
    return reader


@pytest.fixture
def check(tmp_path, scripted, capsys, monkeypatch):
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / ".cache"))
    for height, (name, text) in enumerate(READ_AS.items(), start=50):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (80, height)).save(tmp_path / name)
        scripted.script[height] = text

    def run_check(*options, folder=tmp_path):
        return run(["check", str(folder), *map(str, options)]), *capsys.readouterr()

    return run_check


def test_the_report_names_each_miss_and_counts_by_subfolder(check, tmp_path):
    status, out, err = check()
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert lines[:3] == [
        f"{tmp_path / MISSED}: read 1 2 for 1 2 3, not sure (1 missed)",
        f"{tmp_path / PHANTOM}: read 4 for no dice, not sure (1 phantom)",
        f"{tmp_path / MISREAD}: read 5 6 for 6 6, SURE (1 misread)",
    ]
    assert "lawn 2 2 (100.0%) 2 (100.0%) 0 0 0 0" in lines
    assert "All 5 2 (40.0%) 3 (60.0%) 1 1 1 1" in lines
    assert "0.99 to 0.999 7 99.50% 71.43%" in lines
    assert lines[-1] == f"Contact sheet of 3 of 3 misses: {tmp_path / '.cache' / 'misses.jpg'}"


def test_json_has_a_line_for_each_photo_each_subfolder_and_the_whole(check, tmp_path):
    *photos, lawn, table, total = map(
        json.loads, check("--json", "--sheet", tmp_path / "s.png")[1].splitlines()
    )
    assert [photo["exact"] for photo in photos] == [True, True, False, False, False]
    assert (lawn["folder"], lawn["exact"], table["folder"], table["wrong_among_sure"]) == (
        "lawn",
        2,
        "table",
        1,
    )
    assert (total["photos"], total["calibration"][0]["dice"]) == (5, 7)
    with Image.open(tmp_path / "s.png") as sheet:
        assert sheet.format == "PNG"


def test_a_summary_shows_no_miss(check, tmp_path):
    assert "_" not in check("--summary")[1]
    assert not (tmp_path / ".cache").exists()


@pytest.mark.parametrize(("percent", "status"), [("40", 0), ("40%", 0), ("40.1", 1), ("40,1", 1)])
def test_at_least(check, percent, status):
    assert check("--summary", "--at-least", percent)[0] == status


@pytest.mark.parametrize(("told", "counts"), [("right", [2, 0]), ("fewer", [1, 1]), ("more", [3, 1])])
def test_the_reader_can_be_told_a_right_or_a_wrong_count(check, scripted, tmp_path, told, counts):
    check("--expect", told, folder=tmp_path / "lawn")
    assert [expect for _, expect in scripted.calls] == counts


def test_as_uploaded_tries_a_larger_copy_for_small_dice_and_still_matches_its_boxes(
    check, scripted, tmp_path
):
    path = tmp_path / "big" / "a_3.jpg"
    path.parent.mkdir()
    Image.new("RGB", (6400, 400)).save(path)
    write_sidecar(path, Sidecar((LabelledDie(3, (0, 0, 40, 40)),), confirmed=False))
    scripted.script[100] = scripted.script[200] = "3"
    total = json.loads(check("--as-uploaded", "--json", folder=path.parent)[1].splitlines()[-1])
    assert scripted.calls == [(1600, None), (3200, None)]
    assert (total["exact"], total["missed"], total["unconfirmed"]) == (1, 0, 1)


def test_bad_files_count_against_the_figure_and_unlabelled_ones_do_not(check, tmp_path):
    (tmp_path / "lawn" / "empty_1.jpg").touch()
    (tmp_path / "lawn" / "b_none.json").write_text("[]")
    (tmp_path / "lawn" / "seven_37.jpg").touch()
    status, out, err = check("--json", folder=tmp_path / "lawn")
    total = json.loads(out.splitlines()[-1])
    assert (status, total["photos"], total["exact"]) == (2, 3, 1)
    assert all(name in err for name in ("empty_1.jpg", "b_none.json", "seven_37.jpg"))


def test_a_folder_without_labels_is_told_how_to_name_them(check, tmp_path):
    (tmp_path / "empty").mkdir()
    status, out, err = check("--at-least", 0, folder=tmp_path / "empty")
    assert (status, out) == (2, "") and "_33345.jpg" in err


def test_learning_keeps_each_subfolder_apart_and_answers_only_doubts(check, scripted, tmp_path):
    Image.new("RGB", (80, 50)).save(tmp_path / "table" / "f_35.jpg")
    assert check("--learn")[0] == 0
    assert [len(memory) for memory in scripted.memories] == [0, 1, 0, 1, 2, 3]
    taught = [(each.dice, each.dropped) for each in scripted.memories[-1].lessons]
    assert taught == [((b"1", b"2"), ()), ((), (b"4",)), ((b"6", b"5"), ())]
    check()
    assert not scripted.memories[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_baseline_names_what_got_worse_wherever_the_folder_now_lies(check, scripted, tmp_path, encoding):
    baseline, moved = tmp_path / "before.jsonl", tmp_path / ".moved"
    baseline.write_text(check("--json")[1], encoding=encoding)
    for name in ("lawn", "table"):
        shutil.copytree(tmp_path / name, moved / name)
    assert check("--baseline", baseline, folder=moved)[::2] == (0, "")
    scripted.script |= {50: "36?", 51: "?", 52: "123"}
    status, _, err = check("--baseline", baseline, folder=moved)
    assert status == 1
    assert err.splitlines() == [
        f"pipsight: {moved / 'lawn/a_35.jpg'}: no longer exact or sure.",
        f"pipsight: {moved / 'lawn/b_none.jpg'}: no longer sure.",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Folder Photos", "not the output"),
        ("7", "not the output"),
        ('{"total": true, "exact": 3}', "lists no photo"),
        ('{"file": "other_1.jpg", "exact": true, "sure": true}', "none of these"),
    ],
)
def test_a_baseline_that_could_never_fail_is_refused_at_once(check, scripted, tmp_path, text, reason):
    (tmp_path / "before").write_text(text)
    status, _, err = check("--baseline", tmp_path / "before")
    assert (status, reason in err, scripted.calls) == (2, True, [])


def test_the_junit_report_has_a_case_for_each_photo(check, tmp_path):
    (tmp_path / "lawn" / "a&b_1.jpg").write_bytes(b"")
    check("--junit", tmp_path / "out" / "report.xml")
    suite = ElementTree.parse(tmp_path / "out" / "report.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["6", "3", "1"]
    cases = {f"{case.get('classname')}/{case.get('name')}": [each.tag for each in case] for case in suite}
    assert (cases["lawn/a_35.jpg"], cases[MISREAD], cases["lawn/a&b_1.jpg"]) == ([], ["failure"], ["error"])


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        ("IMG_2341", True),
        ("DSC_1234", True),
        ("20240612_153412", True),
        ("IMG_2341_35", False),
        ("7_1234", False),
    ],
)
def test_a_cameras_own_name_is_counted_with_a_warning(check, tmp_path, name, warned):
    Image.new("RGB", (80, 50)).save(tmp_path / f"{name}.jpg")
    _, out, err = check("--json")
    assert (json.loads(out.splitlines()[-1])["photos"], f"{name}.jpg" in err) == (6, warned)
