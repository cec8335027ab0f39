// A page that was opened in a tab of its own goes back into the app's shell.
if (window.parent === window) {
  const pages = document.baseURI;
  location.replace(new URL(`../#${location.href.slice(pages.length)}`, pages));
}
