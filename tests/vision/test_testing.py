import shutil

import cv2
import pytest

from pipsight.vision.testing import photo_tests


def test_a_case_fails_for_a_wrong_name_and_for_none(fixture_photo, tmp_path):
    for name in ("a_33345.jpg", "b_33346.jpg", "c.jpg"):
        shutil.copy(fixture_photo(values="33345").path, tmp_path / name)
    test = photo_tests(tmp_path, sure=True)
    assert test.pytestmark[0].kwargs["ids"] == ["a_33345.jpg", "b_33346.jpg", "c.jpg"]
    test(tmp_path / "a_33345.jpg")
    for name, reason in (("b_33346.jpg", "Read 33345 for 33346"), ("c.jpg", "must end in its dice")):
        with pytest.raises(pytest.fail.Exception, match=reason):
            test(tmp_path / name)


def test_a_doubt_fails_only_where_sureness_is_pinned(fixture_photo, tmp_path):
    path = tmp_path / "night_none.png"
    cv2.imwrite(str(path), cv2.imread(str(fixture_photo(count=5).path)) * 0)
    photo_tests(tmp_path)(path)
    photo_tests(tmp_path, sure=True, unsure=[path.name])(path)
    with pytest.raises(pytest.fail.Exception, match=r"not sure\. Too dark"):
        photo_tests(tmp_path, sure=True)(path)
    with pytest.raises(ValueError, match=r"gone_1\.jpg"):
        photo_tests(tmp_path, unsure=["gone_1.jpg"])


def test_a_folder_with_no_photos_is_no_passing_suite(tmp_path):
    with pytest.raises(ValueError, match="no photos"):
        photo_tests(tmp_path / "mistyped")
