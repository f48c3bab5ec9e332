// La red, solo de ida: una LSTM por dirección, pesos atados y la probabilidad de una palabra
// desde cada lado, como en birnn/words.py. No olvida nada entre una oración y la siguiente.
"use strict";

class Network {
  static IMPOSSIBLE = { left: [BOS, UNK], right: [EOS, UNK], both: [BOS, EOS, UNK] };

  constructor(vocabulary, weights) {
    Object.assign(this, { vocabulary, weights });
    this.d = weights.C.length / vocabulary.tokens.length;
    this.ids = [...vocabulary.tokens.keys()];
    this.finalIds = this.ids.filter((id) => vocabulary.final[id]);
    this.innerIds = this.ids.filter((id) => !vocabulary.final[id]);
    for (const [view, ids] of Object.entries(Network.IMPOSSIBLE)) {
      for (const id of ids) this.bias(view)[id] = -Infinity;
    }
  }

  bias(view) {
    return this.weights[`${view}.c`];
  }

  embedding(id) {
    return this.weights.C.subarray(id * this.d, (id + 1) * this.d);
  }

  /** Cᵀ y para cada y = P h: lo que opina de cada token, sin el sesgo. */
  scores(ys) {
    return multiply(this.weights.C, ys);
  }
}

/**
 * Lee desde un lado. Sus estados forman un árbol: las lecturas que empiezan igual los comparten.
 * Cada uno tiene `id`, el último token leído, `h`, `c` e `y` = P h.
 */
class Reader {
  constructor(network, side) {
    Object.assign(this, { network, side, bias: network.bias(side) });
    [this.U, this.V, this.b, this.P] = ["0.U", "0.V", "0.b", "P"].map(
      (name) => network.weights[`${side}.${name}`],
    );
    [this.first, this.end] = side === "left" ? [BOS, EOS] : [EOS, BOS];
    const zeros = new Float32Array(this.b.length / 4);
    [this.start] = this.step([{ h: zeros, c: zeros, next: new Map() }], [this.first]);
  }

  /** Una lista de palabras o de piezas, en el orden en que la lee este lado. */
  order(list) {
    return this.side === "left" ? list : [...list].reverse();
  }

  /** El estado que sigue a cada `states[k]` al leer `ids[k]`. */
  step(states, ids) {
    const fresh = [];
    states.forEach((parent, k) => {
      if (parent.next.has(ids[k])) return;
      fresh.push({ id: ids[k], parent, next: new Map() });
      parent.next.set(ids[k], fresh.at(-1));
    });
    const inputs = multiply(this.U, fresh.map(({ id }) => this.network.embedding(id)));
    const memories = multiply(this.V, fresh.map(({ parent }) => parent.h));
    fresh.forEach((state, k) => {
      const a = add(inputs[k], memories[k], this.b); // los bloques i, f, g, o
      const m = a.length / 4;
      state.c = state.parent.c.map((c, j) => sigmoid(a[m + j]) * c + sigmoid(a[j]) * Math.tanh(a[2 * m + j]));
      state.h = state.c.map((c, j) => sigmoid(a[3 * m + j]) * Math.tanh(c));
    });
    multiply(this.P, fresh.map(({ h }) => h)).forEach((y, k) => (fresh[k].y = y));
    return states.map((parent, k) => parent.next.get(ids[k]));
  }

  /** Para cada secuencia, todas de igual longitud, el estado de partida y el que deja cada token. */
  read(sequences, from = this.start) {
    const paths = sequences.map(() => [from]);
    for (let t = 0; t < sequences[0].length; t++) {
      const ids = sequences.map((sequence) => this.order(sequence)[t]);
      this.step(paths.map((path) => path[t]), ids).forEach((state, k) => paths[k].push(state));
    }
    return paths;
  }

  /** El estado tras leer unos tokens. */
  after(ids) {
    return this.read([ids])[0].at(-1);
  }

  /**
   * Anota en cada estado `logTotal`, el denominador de su softmax, y `logBoundary`, el log p de
   * que lo siguiente sea una pieza final o una marca. Devuelve sus `scores`.
   */
  measure(states) {
    const { finalIds, innerIds, vocabulary } = this.network;
    const scores = this.network.scores(states.map(({ y }) => y));
    states.forEach((state, k) => {
      const z = add(scores[k], this.bias);
      if (!vocabulary.final[state.id]) z[EOS] = -Infinity; // no se acaba a media palabra
      const [final, inner] = [logSumExp(z, finalIds), logSumExp(z, innerIds)];
      state.logTotal = logSumExp([final, inner], [0, 1]);
      state.logBoundary = final - state.logTotal;
    });
    return scores;
  }

  tokenLogProbability(state, id) {
    return dot(state.y, this.network.embedding(id)) + this.bias[id] - state.logTotal;
  }

  /**
   * log p de una palabra, dada por sus piezas y por los estados, ya medidos, que dejó `read`.
   * Desde la derecha es p(piezas) · p(frontera tras ellas) / p(frontera antes).
   */
  logProbability(ids, path) {
    let logP = 0;
    this.order(ids).forEach((id, t) => (logP += this.tokenLogProbability(path[t], id)));
    if (this.side === "left") return logP;
    return logP + (ids[0] === BOS ? 0 : path[ids.length].logBoundary) - path[0].logBoundary;
  }

  /** log p de un texto entero, con la marca final de cada oración, dado su `path` ya medido. */
  textLogProbability(ids, path) {
    let logP = 0;
    [...this.order(ids), this.end].forEach((id, t) => {
      if (id === this.first) return; // la marca que abre una oración no se predice
      logP += this.tokenLogProbability(path[t], id);
      if (this.side === "right" && path[t].id === EOS) logP -= path[t].logBoundary;
    });
    return logP;
  }

  /** Para cada palabra de un texto, su log p y los `scores` del estado que la precede. */
  words(spellings) {
    const [path] = this.read([spellings.flat()]);
    const scores = this.measure(path);
    let t = 0;
    const words = this.order(spellings).map((ids) => {
      const word = { logP: this.logProbability(ids, path.slice(t)), scores: scores[t] };
      t += ids.length;
      return word;
    });
    return this.order(words);
  }

  /** Las palabras más probables tras unos tokens, y la marca final, como [palabra, log p]. */
  top(context, count) {
    const { tokens, words, spellings } = this.network.vocabulary;
    const state = this.after(context);
    const z = add(this.measure([state])[0], this.bias);
    const found = [[tokens[this.end], this.logProbability([this.end], [state])]];
    // Una palabra no es más probable que la primera pieza suya que se lee.
    const logTotal = state.logTotal + (this.side === "left" ? 0 : state.logBoundary);
    const bounds = spellings.map((ids) => z[this.order(ids)[0]] - logTotal);
    for (const i of [...bounds.keys()].sort((i, j) => bounds[j] - bounds[i])) {
      if (found.filter(([, logP]) => logP > bounds[i]).length >= count) break;
      const [path] = this.read([spellings[i]], state);
      const needed = this.side === "left" ? path.slice(0, -1) : path;
      this.measure(needed.filter(({ logTotal }) => logTotal === undefined));
      found.push([words[i], this.logProbability(spellings[i], path)]);
    }
    return found.sort((a, b) => b[1] - a[1]).slice(0, count);
  }
}
