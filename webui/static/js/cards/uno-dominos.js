export { card } from "./uno/card.js";
export { input } from "./uno/input.js";
export { editor } from "./uno/editor.js";
