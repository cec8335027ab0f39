"""Finds every message in the Python, the templates and the scripts."""

import ast
import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from jinja2 import Environment, nodes

CHECKOUT = Path(__file__).resolve().parents[2]
GAP = re.compile(r"\{\w+(?::[^{}]*)?\}")

_FOLDERS = ("scoring", "service", "vision", "webui")
_TAKERS = {"phrase", "tr", "_say"}
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_SCRIPT_CALL = re.compile(
    rf"(?<![\w$])(?<!function )(tr|rich|plural|meaning)\(\s*"
    rf"(?:(?=plural\(|meaning\()()|({_STRING})\s*(?:,\s*({_STRING})\s*)?(?=[,)]))?"
)
_SCRIPT_COMMENT = re.compile(r"^\s*(?://|/?\*).*", re.MULTILINE)
_MARKED_ELEMENT = re.compile(r"<([^<>]*\sdata-tr\b[^<>]*)>([^<]*)")


class NotExtractable(ValueError):
    pass


@cache
def source_catalogue():
    paths = sorted(
        path
        for folder in _FOLDERS
        for path in (CHECKOUT / folder).rglob("*.*")
        if path.suffix in (".py", ".html", ".js") and "vendor" not in path.parts
    )
    return extract({path.relative_to(CHECKOUT).as_posix(): path.read_text("utf-8") for path in paths})


def extract(sources):
    """`sources` has each file's text by its path."""
    trees = {name: ast.parse(text) for name, text in sources.items() if name.endswith(".py")}
    takers = _TAKERS | _phrased_errors(trees.values())
    catalogue = Catalog(project="Pipsight", fuzzy=False)
    for name, text in sources.items():
        if name in trees:
            calls = _in_python(trees[name], takers)
        elif name.endswith(".js"):
            calls = _in_script(text)
        else:
            calls = _in_template(text) if "templates/" in name else _in_plain_html(text)
        try:
            for function, *texts in calls:
                context = texts.pop(0) if function == "meaning" else None
                if function == "meaning" or GAP.sub("", texts[-1]).strip(" 0123456789"):
                    _add(catalogue, tuple(texts) if function == "plural" else texts[0], context, name)
        except NotExtractable as error:
            raise NotExtractable(f"{name}: {error}") from None
    return catalogue


def _add(catalogue, english, context, file):
    known = catalogue.get(english, context)
    if known and known.id != english:
        raise NotExtractable(f"{english!r} clashes with {known.id!r}. gettext keeps one, so reword either.")
    catalogue.add(english, locations=[(file, None)], context=context).flags.clear()


def _not_written_out(line):
    return NotExtractable(f"line {line} must have its message written out whole, with gaps for values.")


def _name(node):
    return getattr(node, "id", getattr(node, "attr", None))


def _phrased_errors(trees):
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    errors = {"PhrasedError"}
    while more := {each.name for each in classes if errors & set(map(_name, each.bases))} - errors:
        errors |= more
    # These take a cause for programs, and have a message of their own.
    return errors - {"Malformed", "DamagedGame"}


def _in_python(node, takers, scopes=(), in_error=False):
    if isinstance(node, ast.Module | ast.FunctionDef | ast.AsyncFunctionDef):
        scopes = (node, *scopes)
    elif isinstance(node, ast.ClassDef):
        in_error = any(_name(base) in takers for base in node.bases)
    elif isinstance(node, ast.Call) and node.args:
        function = _name(node.func)
        if function in ("plural", "meaning"):
            if not all(isinstance(each, ast.Constant) for each in node.args[:2]):
                raise _not_written_out(node.lineno)
            yield function, *(each.value for each in node.args[:2])
        elif function in takers or (in_error and function == "__init__"):
            yield from (("tr", text) for text in _texts(node.args[0], scopes))
    for child in ast.iter_child_nodes(node):
        yield from _in_python(child, takers, scopes, in_error)


def _texts(node, scopes):
    """What an expression may be: a text, a choice of texts, a variable that holds one, or a table's entry."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.IfExp(_, one, other):
            yield from (*_texts(one, scopes), *_texts(other, scopes))
        case ast.Subscript(table) | ast.Call(ast.Attribute(table, "get")):
            yield from _texts(table, scopes)
        case ast.Dict(_, entries) | ast.Tuple(entries) | ast.List(entries):
            yield from (text for entry in entries for text in _texts(entry, scopes))
        case ast.Name(name):
            for at, scope in enumerate(scopes):
                if values := _assigned(name, scope):
                    yield from (text for value in values for text in _texts(value, scopes[at + 1 :]))
                    break


def _assigned(name, scope):
    return [
        node.value
        for node in (scope.body if isinstance(scope, ast.Module) else ast.walk(scope))
        if isinstance(node, ast.Assign | ast.AnnAssign)
        if name in map(_name, getattr(node, "targets", None) or [node.target])
    ]


def _in_template(text):
    for call in Environment().parse(text).find_all(nodes.Call):
        function = getattr(call.node, "name", None)
        if function in ("tr", "plural", "meaning") and not isinstance(call.args[0], nodes.Call):
            texts = call.args[: 1 if function == "tr" else 2]
            if not all(isinstance(each, nodes.Const) for each in texts):
                raise _not_written_out(call.lineno)
            yield function, *(each.value for each in texts)


def _in_script(text):
    code = _SCRIPT_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for call in _SCRIPT_CALL.finditer(code):
        function, nested, *texts = call.groups()
        texts = texts[: 2 if function in ("plural", "meaning") else 1]
        if nested is None:
            if not all(texts):
                raise _not_written_out(code.count("\n", 0, call.start()) + 1)
            yield function, *map(ast.literal_eval, texts)


def _in_plain_html(text):
    for attributes, content in _MARKED_ELEMENT.findall(text):
        label = re.search(r'aria-label="([^"]*)"', attributes)
        yield "tr", label[1] if label else content
