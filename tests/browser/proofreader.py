"""A phone in the made-up language, which notes every English word and every control that is cut off."""

import re

from tests.languages.pseudo import english_in

# Whatever is shown, even for a moment, said aloud, drawn or shared.
NOTE_ALL_WORDS = """
const LABELS = ["aria-label", "aria-description", "title", "placeholder", "alt"];
const noted = new Set();
function note(text) {
    if (!/[A-Za-z]{2}/.test(text ?? "") || noted.has(text)) return;
    noted.add(text);
    console.debug(`words: ${text}`);
}
function read(node) {
    if (node.parentElement?.closest("script, style, noscript, option[lang]")) return;
    if (node instanceof Text) note(node.data);
    for (const name of LABELS) note(node.getAttribute?.(name));
    node.childNodes.forEach(read);
}
new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
        (type === "childList" ? addedNodes : [target]).forEach(read);
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: LABELS });
speechSynthesis.speak = ({ text }) => (window.spoken = text) && note(text);
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    note((window.drawn = text));
    fillText.call(this, text, ...place);
};
navigator.share = async ({ title, text }) => [title, text].forEach(note);
localStorage.setItem("pipsight.speak", "true");
"""
CUT_OFF = """(screenWidth) => {
    const layer = [...document.querySelectorAll("body, dialog[open]")].at(-1);
    const spills = (text, box) => text.left < box.left - 1 || text.right > box.right + 1;
    const hangs = ({ top, bottom, height }, box) =>
        top + height / 4 < box.top || bottom - height / 4 > box.bottom;
    function isCut(text, holder, control) {
        for (let around = holder; around; around = around.parentElement) {
            const { overflowX, display, position } = getComputedStyle(around);
            const box = around.getBoundingClientRect();
            if (around.matches(".visually-hidden") || overflowX === "auto") return false;
            const holds = overflowX !== "visible" || (around === control && display !== "inline");
            if (holds && (spills(text, box) || hangs(text, box))) return true;
            if (position === "fixed") break;
        }
        return spills(text, { left: 0, right: screenWidth });
    }
    const found = [];
    for (const control of layer.querySelectorAll("a, button, label, summary")) {
        const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT), range = new Range();
        while (texts.nextNode()) {
            const { parentElement: holder, data } = texts.currentNode;
            if (holder.closest(".clipped, [role=img]") || holder.offsetWidth === 1) continue;
            if (!holder.checkVisibility()) continue;
            range.selectNode(texts.currentNode);
            const lines = /[\\p{L}\\p{N}]/u.test(data) ? [...range.getClientRects()] : [];
            if (lines.some((line) => isCut(line, holder, control)))
                found.push(`${data.trim()} in <${control.localName} class="${control.className}">`);
        }
    }
    for (const whole of new Set([document.documentElement, layer]))
        if (whole.scrollWidth > screenWidth) found.push(`<${whole.localName}>, of ${whole.scrollWidth} px`);
    return found;
}"""
_ADDRESS = re.compile(r"\w+://\S+")


class Proofreader:
    """It finds controls by their keys and icons, so it needs no word of the language."""

    def __init__(self, phone, names):
        self.phone, self.page = phone, phone.page
        self.findings = set()
        self._names = names
        self.page.add_init_script(f"{{{NOTE_ALL_WORDS}}}")
        self.page.on("console", self._note_english)

    def _note_english(self, message):
        kind, _, text = message.text.partition(": ")
        if kind == "words" and (words := english_in(_ADDRESS.sub("", text), self._names)):
            self.findings.add(f"English {words} in {text.strip()!r}")

    def look(self):
        for text in self.page.evaluate(CUT_OFF, self.page.viewport_size["width"]):
            self.findings.add(f"cut off: {text}")

    def open(self, path, wait_for="main"):
        self.phone.open(path)
        self.page.locator(wait_for).first.wait_for()
        self.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        self.look()

    def find(self, selector):
        return self.phone.scope.locator(selector).locator("visible=true")

    def tap(self, selector, place=0):
        self.find(selector).nth(place).click()
        self.look()

    def move(self, *selectors):
        with self.phone.moving():
            for selector in selectors:
                self.tap(selector)
        self.look()

    def roll(self, dice):
        if not self.find(".die-pad").count():
            self.tap(f"{icon('dice')}.side")
        self.move(*(f'.die-pad .die[data-face="{face}"]' for face in dice))

    def close_sheet(self, once_it_shows=".sheet-body > *"):
        self.page.locator("dialog[open]").last.locator(once_it_shows).first.wait_for()
        self.look()
        self.page.evaluate("document.querySelectorAll('dialog').forEach((sheet) => sheet.close())")


def icon(name):
    return f':is(a, button):has(use[href="#icon-{name}"])'


def key(name):
    return f'[data-key="{name}"]'
