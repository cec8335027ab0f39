// Where numbers have a decimal comma, and in Switzerland, a spreadsheet expects semicolons between its columns.

const [usual, other] = /** @type {NodeListOf<HTMLAnchorElement>} */ (
  document.querySelectorAll("[data-spreadsheet]")
);
const { language } = navigator;
if ((1.5).toLocaleString(language).includes(",") || /-(CH|LI)$/i.test(language))
  [usual.href, other.href] = [other.href, usual.href];
