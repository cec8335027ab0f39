"""run.py installs when it must, and only then. CI runs it for real."""

import pytest

import run

NO_WHEEL = "ERROR: No matching distribution found for onnxruntime>=1.20"


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Points run.py at an empty checkout, and lists what it asks pip to install."""
    targets = []

    for name in ("PYPROJECT", "PYTHON", "RECORD"):
        (tmp_path / name).touch()
        monkeypatch.setattr(run, name, tmp_path / name)
    monkeypatch.setattr(run, "VENV", tmp_path / "venv")
    monkeypatch.setattr(run, "succeeds", lambda *_, **__: True)
    monkeypatch.setattr(run, "pip_install", targets.append)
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


def test_a_failed_install_is_tried_again(installs, monkeypatch, capsys):
    with monkeypatch.context() as offline, pytest.raises(SystemExit, match="2"):
        offline.setattr(run, "pip_install", lambda _: f"WARNING: Retrying (Retry(total=0))\n{NO_WHEEL}")
        run.set_up(set())
    assert "internet connection" in capsys.readouterr().err
    run.set_up(set())
    assert installs == ["."]


def test_an_unknown_extra_is_told_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        run.main(["install", "hiec"])
    assert "heic" in capsys.readouterr().err


def test_a_python_without_wheels_is_not_blamed_on_the_network(installs, monkeypatch, capsys):
    monkeypatch.setattr(run, "pip_install", lambda _: NO_WHEEL)
    with pytest.raises(SystemExit, match="2"):
        run.set_up(set())
    cause = capsys.readouterr().err.splitlines()[-1]
    assert cause.startswith("onnxruntime, which Pipsight needs, has no build for this Python")
    assert "3.11 to 3.14" in cause


@pytest.mark.parametrize(("package", "kept"), [("pip-25.dist-info", False), ("pipsight-1.dist-info", True)])
def test_only_an_environment_that_never_finished_is_built_again(installs, package, kept):
    run.RECORD.unlink()
    (run.VENV / "lib/python3.15/site-packages" / package).mkdir(parents=True)
    run.set_up(set())
    assert (run.VENV / "lib").exists() == kept
