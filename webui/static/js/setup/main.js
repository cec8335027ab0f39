import { replacePage } from "../lib/host.js";
import { post } from "../lib/api.js";
import { textForm } from "../lib/controls.js";
import { redraw } from "../lib/dom.js";
import { listed, tr } from "../lib/language.js";
import { isLastThrowOnly, throwsSwitch } from "../lib/last-throw.js";
import { modeSwitch } from "../lib/mode.js";
import { pageData } from "../lib/page-data.js";
import { dealPictures } from "../lib/pictures.js";
import { namesByRow } from "../lib/typed.js";
import { houseRules } from "./house-rules.js";
import { lineup, morePlayers } from "./lineup.js";
import { Plan } from "./plan.js";

const part = (id) => document.getElementById(id);

const data = pageData();
const plan = new Plan(data, draw);
const nameForm = textForm(tr("Add a name"), tr("Add"), (name) => plan.addPerson(name), {
  enterkeyhint: "next",
  autocapitalize: "words",
  onpaste: seatGuestList,
});

/** The box itself would run a list's rows together into one name. */
function seatGuestList(event) {
  const text = event.clipboardData.getData("text");
  if (!/[\t\r\n]/.test(text.trim())) return;
  event.preventDefault();
  const unseated = namesByRow(text).flatMap((name) => {
    try {
      plan.addPerson(name);
      return [];
    } catch (error) {
      return [{ name, why: error.message }];
    }
  });
  if (!unseated.length) return;
  const names = listed(unseated.map(({ name }) => name));
  part("problem").textContent = [
    tr("Not added: {names}.", { names }),
    ...new Set(unseated.map(({ why }) => why)),
  ].join(" ");
}

function draw() {
  dealPictures(plan.seats);
  redraw(part("lineup"), lineup(plan, data));
  redraw(part("more-players"), morePlayers(plan, data));
  redraw(part("rules"), houseRules(plan, data.game));
  part("problem").textContent = "";
}

async function start() {
  part("start").disabled = true;
  try {
    // A name that was typed but not yet added is meant to play.
    const nameBox = part("new-player").querySelector("input");
    if (nameBox.value.trim()) plan.addPerson(nameBox.value);
    nameBox.value = "";
    const state = await post("api/games", { ...plan.request(), last_throw_only: data.mayBeFinal ? isLastThrowOnly() : null });
    plan.started();
    replacePage(`games/${state.id}`);
  } catch (error) {
    part("problem").textContent = error.message;
    part("start").disabled = false;
  }
}

// A name such as Yahtzee chooses its rules once. After a reload they are the players' own.
for (const [name, value] of Object.entries(data.namedRules)) plan.setRule(name, value);
history.replaceState(null, "", `new?game=${data.game.name}`);
draw();
redraw(part("mode"), [data.mayBeFinal && throwsSwitch(), modeSwitch()]);
redraw(part("new-player"), nameForm);
addEventListener("pipsight:mode", draw);
part("start").addEventListener("click", start);
