"""The app's reader gets a photo with all its pixels."""

from tests.browser.test_afar import as_file, from_afar

NOTE_THE_OUTCOMES = """() => {
  const send = pipsightShell.send;
  window.outcomes = [];
  pipsightShell.send = async (method, path, body) => {
    const answer = await send(method, path, body);
    if (path.includes("/photos?")) outcomes.push(JSON.parse(answer.text));
    return answer;
  };
}"""


def photograph(tab, file):
    game = tab.start("big-roller")
    tab.evaluate(NOTE_THE_OUTCOMES)
    tab.go(game.removeprefix("api/"))
    tab.screen.locator("#dock button").first.wait_for()
    tab.screen.locator("#gallery-input").set_input_files(file)
    tab.page.wait_for_function("() => outcomes.length")
    return tab.evaluate("outcomes[0]")


def test_small_dice_in_a_large_photo_are_entered_at_the_first_reading(tab):
    outcome = photograph(tab, as_file(from_afar(3201, 2401)))
    assert (outcome["width"], outcome["height"], outcome["entered"]) == (3201, 2401, ["roll 23344"])
