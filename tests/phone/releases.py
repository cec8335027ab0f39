"""Later releases, made by changing a built one."""

import hashlib
import json
import zlib

from pipsight.webui.hosts.phone.publish.packs import pack
from pipsight.webui.hosts.phone.publish.runtime import SITE_PACKAGES


def release_of(folder):
    return json.loads((folder / "release.json").read_text())


def publish(site, version, changes=()):
    """The host has this release from now on. Its shell's <body> has the version as its id."""
    page = (site.folder / "index.html").read_bytes().replace(b"<body>", f'<body id="{version}">'.encode())
    changed = {"index.html": page, **dict(changes)}
    release = {**release_of(site.folder), "version": version}
    for path, content in changed.items():
        release["files"][path] = {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
    site.replaced = {**changed, "": page, "release.json": json.dumps(release).encode()}
    site.start().asked.clear()


def look_for_an_update(tab):
    tab.go("")
    tab.evaluate("() => dispatchEvent(new Event('online'))")


def with_more_python(folder, module, code):
    """The change that adds this code to the end of a module."""
    content = (folder / "pipsight.pack").read_bytes()
    start = 4 + int.from_bytes(content[:4], "little")
    files = {}
    for name, _, size in json.loads(content[4:start]):
        files[name], start = zlib.decompress(content[start : start + size]), start + size
    files[f"{SITE_PACKAGES}/pipsight/{module}"] += code.encode()
    return {"pipsight.pack": pack(files)}
