// Chooses the app's language, and translates what the page's own HTML marks with `data-tr`.
// The build writes catalogues.js, which comes before this. Old browsers must be able to parse this script.

(() => {
  const catalogues = Reflect.get(window, "pipsightCatalogues") || {};
  const wanted = navigator.languages.slice();
  try {
    wanted.unshift(JSON.parse(localStorage.getItem("pipsight.language") || '""'));
  } catch (_blocked) {
    // The browser's language will do.
  }
  const known = Object.keys(catalogues).concat("en");
  const code = wanted.flatMap((tag) => [tag, tag.split("-")[0]]).find((tag) => known.includes(tag));
  const catalogue = code && catalogues[code];
  if (!catalogue) return;

  Reflect.set(window, "pipsightLanguage", catalogue);
  document.documentElement.lang = catalogue.code;
  for (const element of document.querySelectorAll("[data-tr]")) {
    const label = element.getAttribute("aria-label");
    const forms = catalogue.messages[label || element.textContent];
    if (forms && label) element.setAttribute("aria-label", forms[0]);
    else if (forms) element.textContent = forms[0];
  }
})();
