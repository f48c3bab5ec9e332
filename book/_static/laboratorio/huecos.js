// Rellenar huecos, como birnn/gaps.py.
"use strict";

const isGap = (word) => /^_+$/.test(word);

/** El signo final que falta, si el modelo lo espera en nueve de cada diez oraciones; o "". */
function missingStop(network, words) {
  if ([".", "?", "!", "...", "…"].includes(words.at(-1))) return "";
  const reader = new Reader(network, "right");
  const z = add(network.scores([reader.start.y])[0], reader.bias);
  const stops = [".", "?", "!"].map((stop) => network.vocabulary.spell(stop).at(-1));
  if (Math.exp(logSumExp(z, stops) - logSumExp(z, network.finalIds)) <= 0.9) return "";
  const count = (sign) => words.filter((word) => word === sign).length;
  return ["¿?", "¡!"].find(([opening, closing]) => count(opening) > count(closing))?.[1] ?? ".";
}

/**
 * Las mejores formas de rellenar los huecos, como [palabras, puntuación]. Con uno, la puntuación
 * es log p de `both`; con varios, la media del log p de la oración desde cada lado.
 * `pause(fracción)` deja pasar, entre tanto, otras preguntas.
 */
async function fill(network, words, count, pause) {
  const WIDTH = 50;
  const { vocabulary } = network;
  const { whole } = vocabulary;
  const [left, right] = ["left", "right"].map((side) => new Reader(network, side));
  const start = words.flatMap((word) => (isGap(word) ? [UNK] : vocabulary.spell(word)));
  const places = [...start.keys()].filter((t) => start[t] === UNK);

  let beam = [{ ids: start, score: 0 }];
  for (const t of places) {
    const view = places.includes(t + 1) ? "left" : "both"; // sin vecino, la derecha dice poco
    const future = view === "both" ? [right.after(start.slice(t + 1)).y] : [];
    const pasts = left.read(beam.map(({ ids }) => ids.slice(0, t))).map((path) => path[t].y);
    const totals = new Float64Array(beam.length * whole.length);
    network.scores(pasts.map((y) => add(y, ...future))).forEach((scores, row) => {
      const z = add(scores, network.bias(view));
      const shift = beam[row].score - logSumExp(z, whole);
      whole.forEach((id, i) => (totals[row * whole.length + i] = z[id] + shift));
    });
    beam = best(totals, WIDTH).map((cell) => ({
      ids: beam[Math.floor(cell / whole.length)].ids.with(t, whole[cell % whole.length]),
      score: totals[cell],
    }));
    if (places.length > 1) await pause(0);
  }

  if (places.length > 1) await scoreSentences(beam, [left, right], pause);
  return best(beam.map(({ score }) => score), count).map((row) => [
    vocabulary.decode(places.map((t) => beam[row].ids[t])),
    beam[row].score,
  ]);
}

/** Cambia el `score` de cada oración del haz por la media de su log p según cada lector. */
async function scoreSentences(beam, readers, pause) {
  const BATCH = 16;
  for (const sentence of beam) sentence.score = 0;
  for (const [done, reader] of readers.entries()) {
    const paths = reader.read(beam.map(({ ids }) => ids));
    const states = [...new Set(paths.flat())];
    for (let k = 0; k < states.length; k += BATCH) {
      reader.measure(states.slice(k, k + BATCH));
      await pause((done + k / states.length) / readers.length);
    }
    beam.forEach((sentence, row) => {
      sentence.score += reader.textLogProbability(sentence.ids, paths[row]) / readers.length;
    });
  }
}
