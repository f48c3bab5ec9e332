// De una palabra a sus piezas: birnn/text/pieces.py y spelling.py.
"use strict";

const [BOS, EOS, UNK, FIRST_WORD] = [0, 1, 2, 3];
const END = "▁"; // la lleva la última pieza de cada palabra
const MARKS = new Map([["<BOS>", BOS], ["<EOS>", EOS]]); // ningún texto da estas palabras

class Vocabulary {
  static MAX_MERGED = 100; // una «palabra» más larga va carácter por carácter

  /** `words` son las palabras que se ofrecen, de más a menos frecuente. */
  constructor({ tokens, merges, words }) {
    this.tokens = tokens;
    this.words = words;
    this.index = new Map(tokens.map((token, id) => [token, id]).slice(FIRST_WORD));
    this.ranks = new Map(merges.map((pair, rank) => [pair.join(" "), rank]).reverse());
    this.final = tokens.map((token, id) => id < FIRST_WORD || token.endsWith(END));
    this.spellings = words.map((word) => this.spell(word));
    this.whole = words.map((word) => this.index.get(word + END)).filter((id) => id !== undefined);
  }

  /** Los índices de sus piezas. Un carácter que no tiene ninguna se escribe con sus bytes. */
  spell(word) {
    if (MARKS.has(word)) return [MARKS.get(word)];
    if (this.index.has(word + END)) return [this.index.get(word + END)];
    let pieces = [...word];
    pieces[pieces.length - 1] += END;
    if (pieces.length <= Vocabulary.MAX_MERGED && !/[▁<]/.test(word)) pieces = this.merge(pieces);
    return pieces.flatMap((piece, t) => {
      const last = t === pieces.length - 1;
      const text = last ? piece.slice(0, -1) : piece;
      if (this.index.has(piece) && text !== END) return [this.index.get(piece)];
      const bytes = [...new TextEncoder().encode(text)].map((byte) => FIRST_WORD + byte);
      return last ? [...bytes, this.index.get(END)] : bytes;
    });
  }

  /** Aplica, mientras haya alguna, la fusión que se aprendió antes. */
  merge(pieces) {
    const rank = (first, second) => this.ranks.get(`${first} ${second}`) ?? Infinity;
    for (;;) {
      const earliest = Math.min(...pieces.slice(1).map((piece, t) => rank(pieces[t], piece)));
      if (earliest === Infinity) return pieces;
      const merged = [];
      for (const piece of pieces) {
        const joins = merged.length && rank(merged.at(-1), piece) === earliest;
        merged.push(joins ? merged.pop() + piece : piece);
      }
      pieces = merged;
    }
  }

  /** Las palabras que forman unas piezas sin bytes. */
  decode(ids) {
    const text = ids.map((id) => this.tokens[id]).join("");
    return text.split(END).filter(Boolean);
  }

  /**
   * Las palabras que se escriben casi igual: con otras tildes o, si no es muy corta, con una letra
   * de diferencia. Para una de las que se ofrecen, solo las más frecuentes con otras tildes.
   */
  suggest(word, count) {
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");
    const [typed, place] = [plain(word), this.words.indexOf(word)];
    if (!/\p{L}/u.test(word)) return [];
    this.plain ??= this.words.map(plain);
    if (place >= 0) return this.words.slice(0, place).filter((_, i) => this.plain[i] === typed);
    const limit = typed.length < 5 ? 0 : 1;
    const distances = this.plain.map((other) =>
      Math.abs(other.length - typed.length) > limit ? Infinity : editDistance(typed, other),
    );
    const close = [...distances.keys()].filter((i) => distances[i] <= limit);
    close.sort((i, j) => distances[i] - distances[j]);
    return close.slice(0, count).map((i) => this.words[i]);
  }
}

/** Cuántas letras hay que poner, quitar, cambiar o trasponer para pasar de `a` a `b`. */
function editDistance(a, b) {
  let [older, old] = [[], [...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] !== b[j - 1]));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, old] = [old, row];
  }
  return old[b.length];
}
