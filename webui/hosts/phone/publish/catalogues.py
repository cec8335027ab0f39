"""The languages, compiled for the phone's Python, its pages and its shell."""

import json

from pipsight.webui import languages

from .packs import Files


def for_python() -> Files:
    return {
        f"webui/languages/{code}.json": json.dumps(languages.compiled(code)).encode()
        for code in languages.codes()
    }


def for_scripts() -> Files:
    """The shell has few words, and must choose among the languages before it can load anything."""
    of_shell = {code: languages.compiled(code, "^webui/hosts/phone/web/") for code in languages.codes()}
    scripts = {f"app/static/languages/{code}.js": languages.page_script(code) for code in languages.codes()}
    scripts["shell/catalogues.js"] = f"window.pipsightCatalogues = {json.dumps(of_shell)};\n"
    return {path: script.encode() for path, script in scripts.items()}
