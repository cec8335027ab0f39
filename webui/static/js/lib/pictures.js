// Each player's colour and picture, for those who cannot read a name. css/pictures.css draws them.

const PICTURES = "star heart fish tree house cat moon boat crown diamond butterfly bolt".split(" ");

/** @type {Map<string, number>} */
let dealt = new Map();

/** The teams that set-up deals, with the pictures that have their colours. */
export const TEAMS = new Map([
  ["Red team", 11],
  ["Blue team", 0],
  ["Green team", 2],
  ["Gold team", 4],
]);

/** @param {string} name */
const ownNumber = (name) =>
  TEAMS.get(name) ??
  [...name].reduce((sum, letter) => (sum * 31 + Number(letter.codePointAt(0))) % 9973, 0) % PICTURES.length;

/**
 * A picture follows from the name, so that it stays from game to game. Where two at a table would share one, the
 * later name in the alphabet takes one that is nobody's own.
 * @param {{name: string, members?: string[]}[]} players A team's members have its picture.
 */
export function dealPictures(players) {
  dealt = new Map();
  const owned = new Set(players.map(({ name }) => ownNumber(name)));
  const taken = new Set();
  const isTeam = (/** @type {{name: string}} */ { name }) => Number(TEAMS.has(name));
  const inTurn = [...players].sort((a, b) => isTeam(b) - isTeam(a) || (a.name < b.name ? -1 : 1));
  for (const { name, members = [] } of inTurn) {
    let number = ownNumber(name);
    const round = PICTURES.length * Math.ceil((owned.size + 1) / PICTURES.length);
    if (taken.has(number)) while (owned.has(number)) number = (number + 1) % round;
    owned.add(number);
    taken.add(number);
    for (const each of [name, ...members]) dealt.set(each, number);
  }
}

/**
 * At a Bunco night the tables change, so a picture follows from the place on the guest list.
 * @param {{name: string}[]} players
 * @param {(number | null)[]} places Null is a ghost.
 */
export function dealByPlace(players, places = [...players.keys()]) {
  dealt = new Map(players.flatMap(({ name }, seat) => (places[seat] === null ? [] : [[name, places[seat]]])));
}

/**
 * Null for a name that is not at this page's table. After twelve, the shapes come round again in other colours.
 * @param {string | null} name
 */
export function pictureOf(name) {
  const number = dealt.get(name ?? "");
  if (number === undefined) return null;
  const colour = (number + Math.floor(number / PICTURES.length)) % PICTURES.length;
  return { shape: PICTURES[number % PICTURES.length], style: { "--seat": `var(--seat-${colour})` } };
}

/**
 * Fills in the pictures of a template, as its macros `seated` and `picture` mark them.
 * @param {ParentNode} root
 */
export function fillPictures(root) {
  for (const table of root.querySelectorAll("[data-seated]")) {
    const players = JSON.parse(table.getAttribute("data-seated") ?? "").map((/** @type {string} */ name) => ({
      name,
    }));
    (table.hasAttribute("data-party") ? dealByPlace : dealPictures)(players);
    for (const place of /** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll("[data-picture]"))) {
      const name = place.dataset.picture ?? "";
      if (!dealt.has(name)) dealt.set(name, ownNumber(name));
      place.dataset.shape = pictureOf(name)?.shape;
      place.style.setProperty("--seat", pictureOf(name)?.style["--seat"] ?? null);
    }
  }
}
