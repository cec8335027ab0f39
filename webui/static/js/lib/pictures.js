// Each player's colour and picture, for those who cannot read a name. css/pictures.css draws them.

const PICTURES = "star heart fish tree house cat moon boat crown rocket butterfly bolt".split(" ");

/** @type {Map<string, number>} */
let dealt = new Map();

/**
 * A picture follows from the name, so that it stays from game to game. Where two at a table would share one, the
 * later name in the alphabet takes the next that is free.
 * @param {{name: string, members?: string[]}[]} players A team's members have its picture.
 */
export function dealPictures(players) {
  dealt = new Map();
  const taken = new Set();
  for (const { name, members = [] } of [...players].sort((a, b) => (a.name < b.name ? -1 : 1))) {
    let number = [...name].reduce((sum, letter) => (sum * 31 + Number(letter.codePointAt(0))) % 9973, 0);
    while (taken.size < PICTURES.length && taken.has(number % PICTURES.length)) number++;
    taken.add(number % PICTURES.length);
    for (const each of [name, ...members]) dealt.set(each, number % PICTURES.length);
  }
}

/**
 * Null for a name that is not at this page's table.
 * @param {string | null} name
 */
export function pictureOf(name) {
  const number = dealt.get(name ?? "");
  return number === undefined
    ? null
    : { shape: PICTURES[number], style: { "--seat": `var(--seat-${number})` } };
}
