// Dónde acaba cada oración de un texto: birnn/text/sentences.py y marking.py.
//
// El paquete parte de los cortes de sentencex, que no corre en el navegador. `cuts` propone los
// mismos en un texto corriente, y `continues` descarta los que descarta el paquete.
"use strict";

const markSentences = (() => {
  const CAPITAL = "A-ZÁÉÍÓÚÑ";
  const STOPS = /\.(?: \.){2,}|[!?](?: [!?])+|[.!?。]+/g;
  const ELLIPSIS = new RegExp(`…(?=[»”")]?[ —][-—¿¡«“"( ]*[${CAPITAL}])`, "g");
  const QUOTATIONS = /«.*?»|“.*?”|‘.*?’|".*?"|(?<![\p{L}\p{N}])'.*?'(?![\p{L}\p{N}])/gu;
  const BRACKETS = /[([<][^)\]]*[)\]]/g;
  const FOOTNOTES = /^(?: ?\[\d+\])+/;
  const LOWER_NEXT = /^[^\p{L}\p{N}_]*[0-9a-z]/u;
  const INNER_STOP = new RegExp(`(?<=([\\p{L}\\p{N}_]+)\\.) (?=[¿¡—${CAPITAL}])`, "gu");
  const NOT_ABBREVIATIONS = /^(?:auto|bien|contra|da|di|entre|extra|mar|no|sobre)$/i;
  const NEW_SPEAKER = new RegExp(`^— ?[¿¡«“]*[${CAPITAL}]`);
  const GAP_AFTER_A_STOP = /(?<=[.?!…] )_+(?![\p{L}\p{N}_])/gu;
  const LETTER_AFTER_A_STOP = /(?<=[^.][.?!] )\p{L}|(?<![\p{L}\p{N}_])\p{L}(?=\. )/gu; // o una inicial

  const isLower = (sign = "") => /\p{Ll}/u.test(sign);

  /** Si el punto que sigue a `before` es el de una abreviatura o el de una inicial. */
  function abbreviates(before, after, abbreviations) {
    const [, previous, word] = before.trimEnd().match(/([^ ./]*?)[ ./]*([^ ./]*)$/);
    const initial = /^[A-Z]$/.test(word) && (/^[A-Z]/.test(previous) || /^ ?[A-Z]\.( |$)/.test(after));
    return initial || abbreviations.has(word.toLowerCase());
  }

  /** Si la oración sigue después de `stop`: «3.5», «Espera... ya», «¿Qué?, dijo». */
  function goesOn(before, stop, after, abbreviations) {
    if (stop.length > 1) return /^ ?[0-9a-z]/.test(after);
    if (/^(?:[0-9a-z]| ?["']? ?,)/.test(after)) return true;
    if (stop === ".") return abbreviates(before, after, abbreviations);
    return before.endsWith(" ") && LOWER_NEXT.test(after);
  }

  /** Las posiciones en que puede empezar una oración. Entre comillas o paréntesis no hay ninguna. */
  function cuts(text, abbreviations) {
    const spans = (pattern) => [...text.matchAll(pattern)].map(({ 0: found, index }) => [index, index + found.length]);
    const [quotations, brackets] = [spans(QUOTATIONS), spans(BRACKETS)];
    const found = [];
    for (const [start, end] of spans(STOPS)) {
      const [before, stop, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
      const footnotes = after.match(FOOTNOTES)?.[0];
      if (!footnotes && goesOn(before, stop, after, abbreviations)) continue;
      const encloses = ([opening, closing]) => opening < end && end < closing;
      if (brackets.some(encloses)) continue;
      const quotation = quotations.find(encloses);
      if (!quotation) {
        found.push(end + (footnotes ?? after.match(/^(?:[»”"](?= ))? ?/)[0]).length);
        continue;
      }
      // Una cita que acaba en este signo cierra la oración, si no sigue una minúscula o una cifra.
      const [, closing] = quotation;
      const following = text.slice(closing);
      if (text.slice(end, closing - 1).trim() === "" && !LOWER_NEXT.test(following)) {
        found.push(closing + following.match(/^[ .!?]*/)[0].length);
      }
    }
    return found;
  }

  /** Si el corte entre estos dos trozos cae en mitad de una oración. */
  function continues(before, after) {
    const tokens = tokenize(before);
    if ([...tokens, ...tokenize(after)].join(" ") !== tokenize(before + after).join(" ")) return true;
    if (!before.endsWith(" ")) {
      if (NEW_SPEAKER.test(after)) return /\d.$/.test(before);
      return !(isLower(before.at(-2)) && /^[\p{Lu}¿¡]/u.test(after));
    }
    if (/(?:[?!…]|\.\.\.)[^\p{L}\p{N}_]*$/u.test(before)) return isLower(after.replace(/^[-—–―,; ]*/, "")[0]);
    if (/^[—–―] ?[a-záéíóúñ]/.test(after)) return true;
    return /^\p{L}+\.$/u.test(tokens.at(-1)) && tokens.at(-1) !== "etc.";
  }

  function splitSentences(text, abbreviations) {
    const ends = [...new Set([...cuts(text.replace(ELLIPSIS, "!"), abbreviations), text.length])];
    const sentences = [];
    let previous = "";
    ends.forEach((end, i) => {
      const piece = text.slice(ends[i - 1] ?? 0, end);
      const onlyANumber = /^\d\d?\. $/.test(sentences.at(-1));
      const joins = i > 0 && (onlyANumber || continues(previous.slice(-12), piece.slice(0, 12)));
      sentences.push(joins ? sentences.pop() + piece : piece);
      previous = piece;
    });
    const cutAgain = (space, word) => (NOT_ABBREVIATIONS.test(word) ? "\n" : space);
    return sentences.flatMap((sentence) => sentence.trim().replace(INNER_STOP, cutAgain).split("\n"));
  }

  /** El texto, con la mayúscula que no pueden llevar un hueco ni un texto todo en minúsculas. */
  function withCapitals(text) {
    const capitals = /\p{Lu}/u.test(text) ? text : text.replace(LETTER_AFTER_A_STOP, (letter) => letter.toUpperCase());
    return capitals.replace(GAP_AFTER_A_STOP, (gap) => "X" + "x".repeat(gap.length));
  }

  /** Las palabras de cada oración. `abbreviations` son aquellas tras cuyo punto no corta el paquete. */
  return (text, abbreviations) => {
    const words = tokenize(text);
    const spaced = clean(text).replace(/[\p{White_Space}\x1c-\x1f]+/gu, " ").trim();
    const closed = splitSentences(withCapitals(spaced), abbreviations).slice(0, -1);
    const sentences = closed.map((sentence) => words.splice(0, tokenize(sentence).length));
    return [...sentences, words].filter(({ length }) => length);
  };
})();
