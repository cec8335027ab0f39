// Texts, numbers, dates and lists in the page's language. A script before this one has loaded its catalogue.

/**
 * @typedef {string | {key: string, english: string, n?: number}} Template
 * @typedef {{code: string, messages: Record<string, string[]>, forms: number[]}} Catalogue
 */

/** @type {Catalogue} */
const { code, messages, forms } = Reflect.get(globalThis, "pipsightLanguage") ?? { code: "en", messages: {} };
const GAP = /\{(\w+)\}/g;

export const language = code;

/** The language with the device's own region, if it has one: dates and voices differ by country. */
export const locale = navigator.languages.find((tag) => `${tag}-`.startsWith(`${code}-`)) ?? code;

/**
 * tr("Hold {total}", {total})
 * @param {Template} template
 * @param {Record<string, string | number | null | undefined>} [values]
 */
export function tr(template, values) {
  return filled(wording(template), template, values).join("");
}

/**
 * tr(plural("{n} turn", "{n} turns", count))
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @returns {Template}
 */
export function plural(one, many, n) {
  return { key: `${one}\0${many}`, english: Math.abs(n) === 1 ? one : many, n };
}

/**
 * tr(meaning("verb", "Bank")), for English that other languages render in more than one way.
 * @param {string} context
 * @param {string} english
 * @returns {Template}
 */
export function meaning(context, english) {
  return { key: `${context}\x04${english}`, english };
}

/**
 * The translation, with its gaps still open. This is `Language.template` of scoring/language.py.
 * @param {Template} template
 */
export function wording(template) {
  const { key, english, n } = typeof template === "string" ? { key: template, english: template } : template;
  if (!Object.hasOwn(messages, key)) return english;
  if (n === undefined) return messages[key][0];
  const whole = n % 1 ? 2 : Math.abs(n);
  return messages[key][forms[whole < forms.length ? whole : 100 + (whole % 100)]];
}

const OWN_NAMES = new Map([
  ["Red team", tr("Red team")],
  ["Blue team", tr("Blue team")],
  ["Green team", tr("Green team")],
  ["Gold team", tr("Gold team")],
  ["Ghost", tr("Ghost")],
]);

/**
 * The names that Pipsight gives are stored in English. This is `shown_name` of scoring/phrases.py.
 * @param {string} name
 * @returns {string}
 */
export const shownName = (name) => name.replace(/^.*[^ \d]/, (stem) => OWN_NAMES.get(stem) ?? stem);

/**
 * The runs of a text and the values between them.
 * @template Value
 * @param {string} text All or part of the template's wording.
 * @param {Template} template
 * @param {Record<string, Value>} [values]
 */
export function filled(text, template, values = {}) {
  const all = /** @type {Record<string, Value>} */ ({ n: Object(template).n, ...values });
  return text.split(GAP).flatMap((piece, at) => {
    if (at % 2 === 0) return [piece];
    const value = all[piece];
    if (typeof value === "string") return [shownName(value)];
    return [typeof value === "number" ? number(value) : value];
  });
}

/**
 * Thousands are not grouped, so that a score looks the same in a sentence, on a card and where it is typed.
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [style]
 */
export const number = (value, style) => value.toLocaleString(code, { useGrouping: false, ...style });

/**
 * @param {string} iso A stored time, which is in UTC.
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export const date = (iso, style = { dateStyle: "long" }) => new Date(iso).toLocaleString(locale, style);

/**
 * "Ann, Bo and Cy"
 * @param {string[]} items
 * @param {"and" | "or"} [last]
 */
export function listed(items, last = "and") {
  const type = last === "or" ? "disjunction" : "conjunction";
  return new Intl.ListFormat(code === "en" ? "en-GB" : code, { type }).format(items.map(shownName));
}
