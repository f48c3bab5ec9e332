// De un texto a sus palabras, y de vuelta: birnn/text/cleaning.py y tokenizer.py.
"use strict";

const { clean, tokenize, detokenize } = (() => {
  const { raw } = String;
  // En JavaScript, \w y \d solo conocen el ASCII, y \s no es el de Python.
  const LETTER = raw`[\p{L}\p{N}]`;
  const WORDLIKE = raw`[\p{L}\p{N}_]`;
  const SPACES = raw`\p{White_Space}\x1c-\x1f`;

  const PICTURE = raw`\p{Extended_Pictographic}`;
  const EXTEND = raw`\p{Grapheme_Extend}\p{Emoji_Modifier}`;
  const EMOJI =
    raw`(?:\p{RI}{1,2}|${PICTURE}(?:[${EXTEND}]*\u200d${PICTURE})*|[0-9#*](?=\ufe0f?\u20e3))` +
    raw`[${EXTEND}\u200d\p{Mc}]*`;
  const EMOJIS = new RegExp(`(${EMOJI})`, "u");
  const INVISIBLE = new RegExp(raw`(${EMOJI})|[\p{DI}\x01-\x08\x0e-\x1b\x7f\ufffc]`, "gu");
  const SOFT_BREAK =
    /(?<=[\p{L}\p{M}])\xad(?:[\t\p{Zs}]*(?:\r\n?|\n)[\t\f\p{Zs}]*(?=\p{L})|\p{Zs}+(?=\p{Ll}))/gu;
  const TERMINAL_ESCAPE = /\x1b\[[\p{Nd};]*[a-zA-Z]/gu;
  const LIGATURE_OR_WIDE = /[Ĳĳŉ\u01c4-\u01cc\u01f1-\u01f3\ufb00-\ufb06\u3000\uff01-\uffef]/g;
  const ITALICS = new RegExp(
    raw`(?<!${WORDLIKE})(__?)(?=[-—¿¡«“"(\[.…]*${LETTER})([^_]*[^${SPACES}_¿¡«“(\[])\1(?!${WORDLIKE})`,
    "gu",
  );

  const ABBREVIATIONS =
    "aprox|art|av|avda|cap|dña|dr|dra|etc|gral|ing|lic|núm|pág|págs|prof|profa" +
    "|sr|sra|sras|sres|srta|sta|sto|tel|ud|uds|vd|vds|vs";
  const DOT = raw`\.[${SPACES}]*`;
  const INITIALS = raw`([a-z])\1${DOT}([a-z])\2\.|[ad]${DOT}c\.|[ap]${DOT}m\.|p${DOT}ej\.`;
  const WORD = raw`${LETTER}[\p{L}\p{N}\u0300-\u036f]*`;
  const TOKEN = new RegExp(
    [
      "<unk>",
      INITIALS, // EE. UU., a. C.
      raw`(?:${ABBREVIATIONS})\.(?!\.\.)`, // Sra.
      raw`(?:\p{Nd}+|n)\.(?:[ºª°]|er(?!${WORDLIKE}))`, // 2.º, 1.er
      raw`\p{Nd}+(?:[.,:]\p{Nd}+)+`, // 12,50  1.000  10:30
      `${WORD}(?:[-'’]${WORD})*`, // niño, teórico-práctico
      raw`\.\.\.|_+|[^${SPACES}]`, // puntos suspensivos, hueco y cualquier otro signo
    ].join("|"),
    "giu",
  );
  const ANY_SPACE = new RegExp(`[${SPACES}]`, "gu");
  const ONLY_INITIALS = new RegExp(`^(?:${INITIALS})$`, "iu");

  const OPENING = new Set("¿¡([{«“‘$");
  const CLOSING = new Set([...".,;:?!)]}»”’…", "..."]);
  const DASHES = new Set("—–―-");
  const QUOTES = new Set("\"'");

  function clean(text) {
    return text
      .replace(SOFT_BREAK, "")
      .replace(TERMINAL_ESCAPE, "")
      .replace(INVISIBLE, "$1") // un emoji conserva los suyos
      .replace(LIGATURE_OR_WIDE, (sign) => (sign === "\ufb05" ? "ſt" : sign.normalize("NFKC")))
      .replace(/[\u2010\u2011]/g, "-")
      .replaceAll("\u0131\u0301", "í")
      .normalize("NFC")
      .replace(/--+/g, "—")
      .replace(ITALICS, "$2");
  }

  function tokenize(text) {
    const parts = clean(text).toLowerCase().normalize("NFC").split(EMOJIS);
    const tokens = parts.flatMap((part, i) => (i % 2 ? [part] : (part.match(TOKEN) ?? [])));
    return tokens.map((token) => token.replace(ANY_SPACE, ""));
  }

  function detokenize(tokens) {
    const unclosed = new Set(); // las comillas rectas y las rayas abren y cierran por turnos
    let [text, glued, previous] = ["", true, ""];
    for (const token of tokens) {
      let [opens, closes] = [OPENING.has(token), CLOSING.has(token)];
      if (DASHES.has(token) && !text) {
        opens = true; // la raya que inicia un diálogo no se cierra
      } else if (DASHES.has(token) || QUOTES.has(token)) {
        closes = unclosed.delete(token);
        opens = !closes;
        if (opens) unclosed.add(token);
      }
      glued ||= DASHES.has(token) && DASHES.has(previous);
      text += glued || closes ? "" : " ";
      text += ONLY_INITIALS.test(token) ? token.replace(".", ". ") : token;
      [glued, previous] = [opens, token];
    }
    return text;
  }

  return { clean, tokenize, detokenize };
})();
