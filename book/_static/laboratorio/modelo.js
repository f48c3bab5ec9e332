// Las cuatro preguntas que la página le hace al modelo, y sus límites.
"use strict";

/** Lo escrito no sirve; el mensaje es para el lector. */
class Refusal extends Error {}

class Model {
  static MAX_WORDS = 60;
  static MAX_PIECES = 200;
  static MAX_GAPS = 5;
  static MAX_BEAM_PIECES = 30; // con varios huecos se releen cincuenta oraciones
  static MAX_WRITTEN = 40; // las palabras que añade al generar
  static MAX_WORD_PIECES = 30; // y las piezas de cada una
  static LIST = 6;
  static NEIGHBORS = 8;

  constructor(network, abbreviations) {
    this.abbreviations = new Set(abbreviations);
    this.network = network;
    this.vocabulary = network.vocabulary;
  }

  encode(words) {
    return words.flatMap((word) => this.vocabulary.spell(word));
  }

  pieces(word) {
    return this.vocabulary.spell(word).map((id) => this.vocabulary.tokens[id]);
  }

  /** Las palabras de un texto, con `<EOS>` y `<BOS>` entre cada dos oraciones. */
  mark(text) {
    const sentences = markSentences(text, this.abbreviations);
    const words = sentences.flat();
    const sizes = [
      [words.length, Model.MAX_WORDS, "palabras y signos"],
      [this.encode(words).length, Model.MAX_PIECES, "piezas"],
    ];
    for (const [size, limit, unit] of sizes) {
      if (size > limit) {
        throw new Refusal(`El texto es demasiado largo: tiene ${size} ${unit}, y el límite es de ${limit}.`);
      }
    }
    return sentences.flatMap((sentence, i) => (i ? ["<EOS>", "<BOS>", ...sentence] : sentence));
  }

  /** Cada palabra, con sus piezas, si abre una oración y su log p en las tres vistas, o `null`. */
  sentence({ text }) {
    const { network, vocabulary } = this;
    const words = this.mark(text);
    if (!words.length) throw new Refusal("Escribe una oración, o elige un ejemplo.");
    const spellings = words.map((word) => vocabulary.spell(word));
    // Cada lado lee hasta que encuentra un hueco.
    const [before, after] = [words.findIndex(isGap), words.findLastIndex(isGap) + 1];
    const left = new Reader(network, "left").words(before < 0 ? spellings : spellings.slice(0, before));
    const right = new Reader(network, "right").words(spellings.slice(after));
    return words.flatMap((word, t) => {
      if (MARKS.has(word)) return []; // lo que cuesta una marca no es de ninguna palabra
      const [past, future, ids] = [left[t], right[t - after], spellings[t]];
      let both = null; // con varias piezas, cada una vería el resto de su palabra
      if (past && future && ids.length === 1) {
        const z = add(past.scores, future.scores, network.bias("both"));
        both = z[ids[0]] - logSumExp(z, network.ids);
      }
      const opens = t === 0 || MARKS.has(words[t - 1]);
      return { word, pieces: this.pieces(word), opens, left: past?.logP ?? null, right: future?.logP ?? null, both };
    });
  }

  /** Lo que cabe en los huecos, tras tapar la palabra `covered`: según cada vista, o según el haz. */
  async gaps({ text, covered }, pause) {
    const typed = this.mark(text);
    const places = [...typed.keys()].filter((t) => !MARKS.has(typed[t]));
    const words = typed.with(places[covered], "___");
    const gaps = [...words.keys()].filter((t) => isGap(words[t]));
    const size = gaps.length + this.encode(words.filter((word) => !isGap(word))).length;
    if (gaps.length > Model.MAX_GAPS || (gaps.length > 1 && size > Model.MAX_BEAM_PIECES)) {
      throw new Refusal(
        `Con varios huecos, el límite es de ${Model.MAX_GAPS} huecos y ${Model.MAX_BEAM_PIECES} piezas, ` +
          `y aquí hay ${gaps.length} y ${size}. Acorta la oración, o usa la orden birnn fill.`,
      );
    }
    // Antes de tapar nada: si el hueco es el punto final, no falta ningún punto.
    const stop = missingStop(this.network, typed.slice(typed.lastIndexOf("<BOS>") + 1));
    const complete = stop ? [...words, stop] : words;
    const filled = await fill(this.network, complete, Model.LIST, pause);
    if (gaps.length > 1) return { stop, beam: filled };
    const top = (side, context) => new Reader(this.network, side).top(this.encode(context), Model.LIST);
    return {
      stop,
      left: top("left", complete.slice(0, gaps[0])),
      right: top("right", complete.slice(gaps[0] + 1)),
      both: filled.map(([[word], score]) => [word, score]),
    };
  }

  /** Una continuación por cada lista de `draws`, números al azar entre 0 y 1: uno por pieza. */
  generate({ text, temperature, draws }) {
    const { network, vocabulary } = this;
    const marked = this.mark(text);
    const prompt = marked.filter((word) => !MARKS.has(word));
    if (prompt.some(isGap)) throw new Refusal("Escribe solo el comienzo, sin huecos.");
    const reader = new Reader(network, "left");
    const start = reader.after(this.encode(marked));
    const rows = draws.map((numbers) => ({ numbers, state: start, ids: [], ended: false }));
    const writing = ({ ids, ended }) => !ended && ids.filter((id) => vocabulary.final[id]).length < Model.MAX_WRITTEN;
    for (let open = rows; open.length; open = rows.filter(writing)) {
      network.scores(open.map(({ state }) => state.y)).forEach((scores, k) => {
        const row = open[k];
        const z = this.writable(add(scores, reader.bias), row.ids, prompt);
        const id = temperature ? this.draw(z, temperature, row.numbers[row.ids.length]) : best(z, 1)[0];
        row.ended = id === EOS;
        if (row.ended) return;
        row.ids.push(id);
        [row.state] = reader.step([row.state], [id]);
      });
    }
    return rows.map(({ ids, ended }) => {
      const sentence = detokenize([...prompt, ...vocabulary.decode(ids)]);
      return { continuation: sentence.slice(detokenize(prompt).length), ended };
    });
  }

  /** Pone -∞ en los tokens que no se pueden escribir después de `ids`. */
  writable(z, ids, prompt) {
    const { final, index } = this.vocabulary;
    z.fill(-Infinity, UNK, index.get(END) + 1); // ni bytes sueltos
    if (ids.length ? !final[ids.at(-1)] : !prompt.length) z[EOS] = -Infinity;
    const unfinished = ids.length - 1 - ids.findLastIndex((id) => final[id]);
    if (unfinished >= Model.MAX_WORD_PIECES) for (const id of this.network.innerIds) z[id] = -Infinity;
    return z;
  }

  /** El token en que la probabilidad acumulada pasa de `number`. */
  draw(z, temperature, number) {
    const tempered = new Float64Array(z).map((value) => value / temperature);
    const logTotal = logSumExp(tempered, this.network.ids);
    const id = tempered.findIndex((value) => (number -= Math.exp(value - logTotal)) < 0);
    return id < 0 ? best(z, 1)[0] : id; // por redondeo, la suma puede quedarse corta
  }

  /** Las palabras de mayor similitud coseno. El vector de varias piezas es su media. */
  neighbors({ text }) {
    const { network, vocabulary } = this;
    const words = this.mark(text);
    if (words.length !== 1 || isGap(words[0])) throw new Refusal("Escribe una sola palabra, sin signos.");
    const [word] = words;
    const vector = (ids) => (ids.length > 1 ? add(...ids.map((id) => network.embedding(id))) : network.embedding(ids[0]));
    const x = vector(vocabulary.spell(word)); // el coseno no distingue la suma de la media
    const norm = Math.sqrt(dot(x, x));
    const cosines = vocabulary.spellings.map((ids, i) => {
      const y = vector(ids);
      return vocabulary.words[i] === word ? -Infinity : dot(x, y) / (norm * Math.sqrt(dot(y, y)));
    });
    return {
      word,
      pieces: this.pieces(word),
      known: vocabulary.words.includes(word),
      suggestions: vocabulary.suggest(word, 4),
      neighbors: best(cosines, Model.NEIGHBORS).map((i) => [vocabulary.words[i], cosines[i]]),
    };
  }
}
