"""Every language has exactly the messages that the source has, with the same gaps."""

import pytest

from pipsight.webui import languages
from pipsight.webui.languages.compiling import compile_catalogue, read_catalogue
from tests.languages.catalogues import faults, update, write
from tests.languages.extraction import NotExtractable, extract, source_catalogue
from tests.languages.pseudo import english_in, pseudo

PYTHON = """
class Refusal(PhrasedError):
    def __init__(self): super().__init__("Refused.")
_TABLE = {1: "From a table"}
def play(self, count):
    template = "This" if count else "That"
    self._say(template), phrase(_TABLE[count]), phrase("{only}"), tr(meaning("verb", "Bank"))
    raise Refusal(plural("One die", "{n} dice", count))
"""
SCRIPT = """
// tr("A comment")
html`<p>${ok ? html`<i>${tr('In "markup"')}</i>` : rich(plural("<b>{n}</b> go", "<b>{n}</b> goes", n))}</p>`;
"""
DICE = "One die", "{n} dice"


def test_every_language_is_whole_and_current(pseudo_folder):
    """To mend one, run `python -m tests.languages` and translate what it marks."""
    found = {path.name: faults(path, source_catalogue()) for path in pseudo_folder.glob("*.po")}
    assert len(found) == len(languages.codes()) + 1
    assert {name: each for name, each in found.items() if each} == {}


def test_messages_are_found_in_every_kind_of_file():
    sources = {
        "game.py": PYTHON,
        "card.js": SCRIPT,
        "templates/page.html": """<a title="{{ tr('Title of {game}', game=game) }}">""",
        "index.html": '<p data-tr>Shell</p><button aria-label="Close" data-tr>×</button>',
    }
    assert {(each.context, each.id) for each in extract(sources) if each.id} == {
        *((None, text) for text in ("Refused.", "From a table", "This", "That", DICE, "Shell", "Close")),
        *((None, text) for text in ('In "markup"', ("<b>{n}</b> go", "<b>{n}</b> goes"), "Title of {game}")),
        ("verb", "Bank"),
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.js", "tr(`Hold ${total}`)"),
        ("a.js", 'tr("Hold " + total)'),
        ("a.js", 'tr(ok ? "Yes" : "No")'),
        ("a.js", 'tr("Die"), tr(plural("Die", "Dice", n))'),
        ("a.py", 'plural(word, word + "s", 2)'),
        ("templates/a.html", '{{ tr("Hold " ~ total) }}'),
    ],
)
def test_a_message_that_no_catalogue_could_hold_is_refused(name, text):
    with pytest.raises(NotExtractable, match=name):
        extract({name: text})


@pytest.mark.parametrize(
    ("code", "forms", "fault"),
    [
        ("de", ("Ein Würfel", "{n} Würfel"), None),
        ("de", ("Ein Würfel", ""), "missing"),
        ("de", ("Ein Würfel", "Würfel"), "other gaps or tags"),
        ("de", ("Ein Würfel", "{n} {Zahl}"), "other gaps or tags"),
        ("de", ("Ein Würfel {", "{n} Würfel"), "other gaps or tags"),
        ("de", ("Ein Würfel", "<b>{n}</b> Würfel"), "other gaps or tags"),
        ("fr", ("Un dé", "{n} dés"), "other gaps or tags"),
    ],
)
def test_a_translation_keeps_its_gaps(tmp_path, code, forms, fault):
    source, path = extract({"a.py": f"plural{(*DICE, 2)}"}), tmp_path / f"{code}.po"
    update(path, source)
    catalogue = read_catalogue(path)
    catalogue[DICE].string = forms
    write(path, catalogue)
    assert faults(path, source) == ([f"{fault}: {DICE}"] if fault else [])


def test_a_reworded_message_must_be_looked_at_again(tmp_path):
    path = tmp_path / "de.po"
    update(path, extract({"a.py": "tr('Throw the dice.')"}))
    path.write_text(path.read_text().replace('dice."\nmsgstr ""', 'dice."\nmsgstr "Los."'))
    assert compile_catalogue(path, "")["messages"] == {"Throw the dice.": ["Los."]}
    assert faults(path, extract({"a.js": "tr('Throw the dice.')"})) == ["moved: 'Throw the dice.'"]
    reworded = extract({"a.py": "tr('Throw the dice!')"})
    assert faults(path, reworded) == ["unused: 'Throw the dice.'", "missing: 'Throw the dice!'"]
    update(path, reworded)
    assert faults(path, reworded) == ["fuzzy: 'Throw the dice!'"]
    assert compile_catalogue(path, "")["messages"] == {}


def test_the_made_up_language_is_longer_and_has_no_plain_letter():
    english = "Throw again, or hold what you have."
    assert 1.35 <= len(pseudo(english)) / len(english) <= 1.5
    assert english_in(pseudo("Tap <b>Hold</b> for {points}.")) == ["points"]
