// The worker that builds tables of advice, so that a move never waits behind one.

import { answerCalls } from "./calls.js";
import { BYTECODE, startPython } from "./python.js";
import { Scratch } from "./scratch.js";

/** @type {Promise<any> | undefined} */
let starting;

answerCalls({
  async build({ order, version }) {
    starting ??= startPython(new Scratch(BYTECODE, version));
    const python = await starting;
    const table = python.pyimport("pipsight.webui.hosts.phone.tables").build(order);
    try {
      return table.toJs();
    } finally {
      table.destroy();
    }
  },
});
