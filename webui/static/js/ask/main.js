// Read my dice: advice with no names and no game.

import { h, html, part, redraw, useEffect, useState } from "../lib/dom.js";
import { listed, tr } from "../lib/language.js";
import { recall, remember, thisTab } from "../lib/storage.js";
import { Answer, useAdvice } from "./answer.js";
import { DiceInput } from "./dice-input.js";
import { Position, ThrowsLeft } from "./facts.js";
import { GAMES, NO_FACTS, questionOf } from "./games.js";

/** @import { Facts, Game } from "./games.js" */
/** @import { Die } from "./reading.js" */

function ReadMyDice() {
  const [name, setName] = useState(() => recall("ask.game"));
  const game = GAMES.find((known) => known.name === name) ?? GAMES[0];

  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    remember("ask.game", target.value);
    setName(target.value);
  }

  const options = GAMES.map(({ name: value, title, other_names: others }) =>
    h("option", { value, selected: value === game.name }, listed([title, ...others], "or")),
  );
  return html`<h1>${tr("Read my dice")}</h1>
    ${h("select", { "aria-label": tr("Game"), onchange }, options)}
    <${Question} key=${game.name} game=${game} />`;
}

/** @param {{game: Game}} props */
function Question({ game }) {
  // Android may reload the page while its camera is open, so the crossed-off boxes are stored.
  const stored = `ask.${game.name}`;
  const [facts, setFacts] = useState(() => /** @type {Facts} */ (thisTab.recall(stored) ?? NO_FACTS));
  const [dice, setDice] = useState(/** @type {Die[]} */ ([]));
  const { reply, isStale } = useAdvice(
    questionOf(
      game,
      dice.map(({ value }) => value),
      facts,
    ),
  );

  /** @param {Partial<Facts>} changes */
  function change(changes) {
    thisTab.remember(stored, { ...facts, ...changes });
    setFacts({ ...facts, ...changes });
  }

  const best = isStale ? undefined : reply?.advice?.advice[0];
  const advised = (best?.kind === "keep" && best.dice) || [];

  // A picture pushes the answer off a small screen. The page scrolls to it once.
  const [justRead, setJustRead] = useState(false);
  useEffect(() => {
    if (!justRead || !best) return;
    document.querySelector(".ask-choice.best")?.scrollIntoView({ block: "nearest" });
    setJustRead(false);
  }, [justRead, best]);

  return [
    h(DiceInput, {
      game,
      dice,
      advised,
      onChange: setDice,
      onRead: () => setJustRead(true),
      onNewDice: () => change({ throwsLeft: NO_FACTS.throwsLeft }),
    }),
    game.boxes.length > 0 && h(ThrowsLeft, { game, facts, change }),
    h(Answer, { reply, isStale }),
    h(Position, { game, facts, change }),
  ];
}

redraw(part("ask"), h(ReadMyDice));
