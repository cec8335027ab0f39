// Runs before anything in a page can be tapped. A page that was opened in a tab of its own goes back into the shell.
if (window.parent === window) {
  const pages = document.baseURI;
  location.replace(new URL(`../#${location.href.slice(pages.length)}`, pages));
} else Reflect.get(window.parent, "pipsightShell")?.adopt(window);
