"""`pipsight build-app`: where the runtime comes from, and what is written."""

import gzip
import hashlib
import io
import json
import shutil
import tarfile

import pytest

from pipsight.cli.main import run
from pipsight.webui.hosts.phone.publish import BuildError, FetchError, build_app, pins
from pipsight.webui.hosts.phone.publish.registries import Downloads
from tests.phone.site import StaticSite

TARBALL = "@dice/cup/-/cup-1.2.0.tgz"


def packed(description):
    manifest = json.dumps({"name": "@dice/cup", "version": "1.2.0", "description": description}).encode()
    member, archive = tarfile.TarInfo("package/package.json"), io.BytesIO()
    member.size = len(manifest)
    with tarfile.open(fileobj=archive, mode="w") as tar:
        tar.addfile(member, io.BytesIO(manifest))
    return gzip.compress(archive.getvalue(), mtime=0)


PACKAGE = packed("five dice")
PIN = pins.Pin("@dice/cup", "1.2.0", hashlib.sha256(PACKAGE).hexdigest())


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """An npm registry of one package, named in the user's own file."""
    if not shutil.which("npm"):
        pytest.skip("needs npm on the PATH")
    site = StaticSite(tmp_path).start()
    version = {"name": PIN.name, "version": PIN.version, "dist": {"tarball": site.address + TARBALL}}
    listing = json.dumps({"name": PIN.name, "versions": {PIN.version: version}}).encode()
    site.replaced.update({TARBALL: PACKAGE, "@dice/cup": listing, "@dice%2fcup": listing})
    (tmp_path / "npmrc").write_text(f"@dice:registry={site.address}\ncache={tmp_path / 'npm'}\n")
    monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "npmrc"))
    monkeypatch.setenv("no_proxy", "localhost")
    monkeypatch.chdir(tmp_path)
    yield site
    site.stop()


def fetch(tmp_path):
    return Downloads(tmp_path / "cache", print).npm_package(PIN)


def test_a_package_comes_once_from_the_users_registry(registry, tmp_path):
    assert fetch(tmp_path).read_bytes() == fetch(tmp_path).read_bytes() == PACKAGE
    assert registry.asked.count(TARBALL) == 1


def test_a_damaged_copy_in_the_cache_is_fetched_again(registry, tmp_path):
    fetch(tmp_path).write_bytes(b"four dice")
    assert fetch(tmp_path).read_bytes() == PACKAGE


def test_a_package_with_another_hash_is_refused(registry, tmp_path):
    registry.replaced[TARBALL] = packed("loaded dice")
    with pytest.raises(BuildError, match=r"different @dice/cup 1\.2\.0"):
        fetch(tmp_path)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_registry_that_lacks_the_package_is_named(registry, tmp_path):
    registry.replaced.clear()
    with pytest.raises(FetchError, match=r"cannot fetch @dice/cup .*404"):
        fetch(tmp_path)


def test_someone_elses_site_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("My blog")
    assert run(["build-app", str(tmp_path)]) == 2
    assert "holds another site" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My blog"]


def test_the_app_is_small_enough_and_carries_its_licences(built_app):
    release = json.loads((built_app / "release.json").read_text())
    contents = {name: (built_app / name).read_bytes() for name in release["files"]}
    assert max(map(len, contents.values())) < 25e6
    # The quickest level gives more than any host sends.
    assert sum(len(gzip.compress(content, 1)) for content in contents.values()) < 27e6
    for pin in (pins.PYODIDE, pins.ONNX_RUNTIME, pins.OPENCV, *pins.WHEELS):
        assert len(contents[f"licences/{pin.name.rpartition('/')[2]}.txt"]) > 900
    for icon in json.loads(contents["manifest.webmanifest"])["icons"]:
        assert contents[icon["src"]].startswith(b"\x89PNG")


@pytest.mark.usefixtures("pseudo_language")
def test_a_rebuild_is_the_same_and_removes_only_its_own_old_files(built_app, tmp_path, cache_folder):
    (tmp_path / "release.json").write_text(json.dumps({"app": "pipsight", "files": {"old.js": {}}}))
    for name in ("old.js", "CNAME"):
        (tmp_path / name).write_text("before")
    build_app(tmp_path, cache_folder)
    assert (tmp_path / "release.json").read_text() == (built_app / "release.json").read_text()
    assert (tmp_path / "CNAME").exists()
    assert not (tmp_path / "old.js").exists()
