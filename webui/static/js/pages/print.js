import { loadCard } from "../lib/cards.js";
import { redraw } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { dealPictures } from "../lib/pictures.js";

const state = pageData();
document.getElementById("print").addEventListener("click", () => print());
const { card } = await loadCard(state);
dealPictures(state.players);
redraw(document.getElementById("printed-card"), card(state, null));
document.querySelector("main").removeAttribute("aria-busy");
