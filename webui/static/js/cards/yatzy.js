export * from "./big-roller.js";
