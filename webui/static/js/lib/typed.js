// Numbers and lists of names, as people type and paste them.

const DIGIT = /\p{Nd}/u;
const HEADING =
  /^((first|last|full|guest|player)[ _]?)?((sur|vor|nach)?name|guest|player|(pré)?nom|nombre|apellido|(för|efter)?namn)s?:?$/i;
const NO_NAME = /@|^[\p{Nd}\s+()./-]*$|^(yes|no|maybe|true|false|ja|nein|oui|non|sí|nej)$/iu;

/**
 * With the digits of any script made 0 to 9. Unicode keeps each script's ten together, and in order.
 * @param {string} text
 */
export function plainDigits(text) {
  return text.normalize("NFKC").replace(/\p{Nd}/gu, (digit) => {
    let below = 0;
    while (DIGIT.test(String.fromCodePoint(Number(digit.codePointAt(0)) - below - 1))) below++;
    return String(below % 10);
  });
}

/**
 * Null unless it is a whole number, whose thousands may be set apart.
 * @param {string} text
 */
export function wholeNumber(text) {
  const digits = plainDigits(text)
    .trim()
    .replace(/[\s,.'’٬](?=\d{3}$)/, "");
  return /^\d+$/.test(digits) ? Number(digits) : null;
}

/**
 * One person a row. A spreadsheet's cells, such as a first name and a surname, make one name; its headings, numbers
 * and addresses are left out. So are a list's bullets.
 * @param {string} text
 */
export function namesByRow(text) {
  const rows = text
    .split(/[\r\n]+/)
    .map((line) => line.split("\t").map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean));
  if (rows.length > 1 && rows[0].some((cell) => HEADING.test(cell))) rows.shift();
  return rows
    .map((cells) => {
      const words = cells.filter((cell) => !NO_NAME.test(cell));
      return (words.length ? words : cells).join(" ");
    })
    .map((name) => name.replace(/^\s*(\p{Nd}+[.)]|[-•*])\s+|[,;]\s*$/gu, "").trim())
    .filter(Boolean);
}
