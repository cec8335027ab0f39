"""run.py installs when it must, and only then. CI runs it for real."""

import sys

import pytest

import run
from run import succeeds


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Points run.py at an empty checkout, and lists what it asks pip to install."""
    targets = []

    def pip(*command, **_):
        if "install" in command:
            assert "--prefer-binary" in command
            targets.append(command[-1])
        return True

    for name in ("PYPROJECT", "PYTHON", "RECORD"):
        (tmp_path / name).touch()
        monkeypatch.setattr(run, name, tmp_path / name)
    monkeypatch.setattr(run, "VENV", tmp_path / "venv")
    monkeypatch.setattr(run, "succeeds", pip)
    return targets


def test_a_finished_set_up_is_not_repeated(installs):
    for extras in (set(), set(), {"test"}, set(), {"test"}):
        run.set_up(extras)
    assert installs == [".", ".[test]"]


def test_a_changed_project_is_installed_again_with_its_extras(installs):
    run.set_up({"heic"})
    run.PYPROJECT.write_text("changed")
    run.set_up(set())
    assert installs == [".[heic]", ".[heic]"]


def test_a_failed_install_gives_pips_own_words_and_is_tried_again(installs, monkeypatch, capfd):
    with monkeypatch.context() as failing, pytest.raises(SystemExit, match="2"):
        failing.setattr(run, "succeeds", succeeds)
        failing.setattr(run, "PYTHON", sys.executable)
        failing.setattr(run, "PIP_INSTALL", ("-c", "print('No wheel fits.'); raise SystemExit(1)"))
        failing.setattr(run, "make_venv", lambda: None)
        run.set_up(set())
    said = capfd.readouterr()
    assert said.out == ""
    assert "No wheel fits.\n\nThe install failed" in said.err.replace("\r", "")
    run.set_up(set())
    assert installs == ["."]


def test_an_unknown_extra_is_told_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        run.main(["install", "hiec"])
    assert "heic" in capsys.readouterr().err


@pytest.mark.parametrize(("package", "kept"), [("pip-25.dist-info", False), ("pipsight-1.dist-info", True)])
def test_only_an_environment_that_never_finished_is_built_again(installs, package, kept):
    run.RECORD.unlink()
    (run.VENV / "lib/python3.15/site-packages" / package).mkdir(parents=True)
    run.set_up(set())
    assert (run.VENV / "lib").exists() == kept
