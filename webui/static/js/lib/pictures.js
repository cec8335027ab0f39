// Each player's colour and picture, for those who cannot read a name. css/pictures.css draws them.

const PICTURES = "star heart fish tree house cat moon boat crown diamond butterfly bolt".split(" ");

const COLOURS = 8;

/** @typedef {{shape: number, colour: number}} Look */

/** @type {Map<string, Look>} */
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
 * Shapes and colours come round together after 24, and the colours are then shifted.
 * @param {number} number
 * @returns {Look}
 */
const lookOf = (number) => ({
  shape: number % PICTURES.length,
  colour: (number + Math.floor(number / 24)) % COLOURS,
});

/**
 * Whoever wishes for a number that an earlier one has gets the next that nobody wished for.
 * @param {number[]} wishes
 * @param {number} kinds There are further rounds of numbers if these are too few.
 */
function distinct(wishes, kinds) {
  const owned = new Set(wishes);
  return wishes.map((wish, place) => {
    const round = kinds * Math.ceil((owned.size + 1) / kinds);
    let number = wish;
    if (wishes.indexOf(wish) < place) while (owned.has(number)) number = (number + 1) % round;
    owned.add(number);
    return number;
  });
}

/**
 * A picture follows from the name, so that it stays from game to game. Where two at a table would share a shape or
 * a colour, the later name in the alphabet gives way.
 * @param {{name: string, members?: string[]}[]} players A team's members have its picture.
 */
export function dealPictures(players) {
  const isTeam = (/** @type {{name: string}} */ { name }) => Number(TEAMS.has(name));
  const inTurn = [...players].sort((a, b) => isTeam(b) - isTeam(a) || (a.name < b.name ? -1 : 1));
  const own = inTurn.map(({ name }) => ownNumber(name));
  const ownColours = own.map((number) => lookOf(number).colour);
  const colours = players.length <= COLOURS ? distinct(ownColours, COLOURS) : [];
  dealt = new Map();
  for (const [place, number] of distinct(own, PICTURES.length).entries()) {
    const { name, members = [] } = inTurn[place];
    const { shape, colour } = lookOf(number);
    for (const each of [name, ...members]) dealt.set(each, { shape, colour: colours[place] ?? colour });
  }
}

/**
 * At a Bunco night the tables change, so a picture follows from the place on the guest list.
 * @param {{name: string}[]} players
 * @param {(number | null)[]} places Null is a ghost.
 */
export function dealByPlace(players, places = [...players.keys()]) {
  dealt = new Map();
  for (const [seat, place] of places.entries())
    if (place !== null) dealt.set(players[seat].name, lookOf(place));
}

/**
 * Null for a name that is not at this page's table.
 * @param {string | null} name
 */
export function pictureOf(name) {
  const look = dealt.get(name ?? "");
  return look ? { shape: PICTURES[look.shape], style: { "--seat": `var(--seat-${look.colour})` } } : null;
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
      if (!dealt.has(name)) dealt.set(name, lookOf(ownNumber(name)));
      place.dataset.shape = pictureOf(name)?.shape;
      place.style.setProperty("--seat", pictureOf(name)?.style["--seat"] ?? null);
    }
  }
}
