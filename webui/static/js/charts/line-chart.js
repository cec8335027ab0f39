import { h, playerName, svg, useLayoutEffect, useRef, useState } from "../lib/dom.js";
import { scale } from "./scale.js";
import { seatToken } from "./seats.js";
import { listed } from "../lib/language.js";

const HEIGHT = 200;
const MARGIN = { top: 14, right: 14, bottom: 12, left: 46 };
const DASHES = [null, "7 5", "1 5", "10 5 1 5"];
const TOKEN_RADIUS = 10;
const MOST_DOTS = 40;

/**
 * Lines over evenly spaced steps, with a slider that reads any step out in words.
 *
 *   steps       a caption for each step
 *   lines       [{values, mark}], where null is a gap, and `mark` (from seatMarks) is for charts of several players
 *   ticks       the values that get a grid line, lowest first
 *   format      a value as text
 *   reference   optional: a value that gets a dashed line, such as an average
 *   starred     optional: for each step, whether its dot stands out
 */
export function lineChart(chart) {
  return h(LineChart, { chart });
}

function LineChart({ chart }) {
  const last = chart.steps.length - 1;
  const [picked, pick] = useState(last);
  const at = Math.min(picked, last);
  const [width, setWidth] = useState(0);
  const [caption, setCaption] = useState("");
  const plot = useRef(null);
  const readout = useRef(null);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => setWidth(target.clientWidth));
    observer.observe(plot.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => setCaption(readout.current.lastChild.textContent));

  function follow(event) {
    const stepAt = scale([MARGIN.left, width - MARGIN.right], [0, last]);
    const step = Math.round(stepAt(event.clientX - plot.current.getBoundingClientRect().left));
    pick(Math.max(0, Math.min(last, step)));
  }

  return h(
    "figure",
    { class: "chart" },
    h(
      "div",
      { class: "chart-plot", "aria-hidden": true, ref: plot, onpointerdown: follow, onpointermove: follow },
      width > 0 && drawing(chart, width, at),
    ),
    h("input", {
      type: "range",
      max: last,
      value: at,
      hidden: !last,
      "aria-label": chart.title,
      "aria-valuetext": `${spoken(chart, at)}. ${caption}`,
      oninput: ({ target }) => pick(target.valueAsNumber),
    }),
    h("figcaption", { class: "chart-readout", ref: readout }, reading(chart, at)),
  );
}

function valuesAt({ lines, format }, at) {
  const known = lines.filter(({ values }) => values[at] !== null);
  return known.map(({ mark, values }) => ({ mark, text: format(values[at]) }));
}

function spoken(chart, at) {
  return listed(valuesAt(chart, at).map(({ mark, text }) => (mark ? `${mark.name} ${text}` : text)));
}

function reading(chart, at) {
  const item = ({ mark, text }) =>
    h("li", null, mark && playerName(mark.name, { clipped: true }), h("b", null, text));
  return [
    h("ul", { class: "legend plain" }, valuesAt(chart, at).map(item)),
    h("p", { class: "chart-caption soft small" }, chart.steps[at]),
  ];
}

function drawing({ steps, lines, ticks, format, reference, starred }, width, at) {
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const x = scale([0, steps.length - 1], [left, right]);
  const y = scale([ticks[0], ticks.at(-1)], [HEIGHT - MARGIN.bottom, MARGIN.top]);
  const level = (value, look) => svg("path", { class: look, d: `M${left} ${y(value)}H${right}` });
  const label = (value) => svg("text", { class: "chart-tick", x: left - 12, y: y(value) }, format(value));

  function line({ values, mark }, index) {
    const point = (value, step) =>
      value === null ? "" : `${(values[step - 1] ?? null) === null ? "M" : "L"}${x(step)} ${y(value)}`;
    const dashes = DASHES[index % DASHES.length];
    return svg("path", {
      class: "chart-line",
      style: mark?.style,
      "stroke-dasharray": dashes,
      d: values.map(point).join(""),
    });
  }

  function markers({ values, mark }) {
    if (mark)
      return values[at] !== null && seatToken(mark, { x: x(at), y: y(values[at]), radius: TOKEN_RADIUS });
    const dot = (value, step) => {
      if (step !== at && steps.length > MOST_DOTS) return null;
      if (starred?.[step])
        return svg("use", {
          class: "chart-star",
          href: "#icon-star",
          x: x(step) - 11,
          y: y(value) - 11.5,
          width: 22,
          height: 22,
        });
      return svg("circle", { class: "chart-dot", cx: x(step), cy: y(value), r: step === at ? 6 : 4 });
    };
    return values.map(dot);
  }

  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}` },
    ticks.map((value) => [level(value, "chart-grid"), label(value)]),
    reference !== undefined && level(reference, "chart-reference"),
    svg("path", { class: "chart-cursor", d: `M${x(at)} ${MARGIN.top}V${HEIGHT - MARGIN.bottom}` }),
    lines.map(line),
    lines.map(markers),
  );
}
