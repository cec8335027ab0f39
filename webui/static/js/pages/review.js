import { winGraph } from "../chances/graph.js";
import { redraw } from "../lib/dom.js";
import { modeSwitch } from "../lib/mode.js";
import { pageData } from "../lib/page-data.js";
import { dealPictures } from "../lib/pictures.js";

const { names, points } = pageData();
dealPictures(names.map((name) => ({ name })));
const graph = document.getElementById("graph");
if (graph) redraw(graph, winGraph(names, points));
redraw(document.getElementById("mode"), modeSwitch());
