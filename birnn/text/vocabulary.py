"""El vocabulario: una lista fija de tokens, cada uno con su índice."""

import difflib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from birnn.checks import check_integer, listed, warn
from birnn.text import kinds
from birnn.text.tokenizer import Tokenizer, detokenize

BOS, EOS, UNK = 0, 1, 2
SPECIALS = ("<BOS>", "<EOS>", "<unk>")
FIRST_WORD = len(SPECIALS)  # de este índice en adelante, los tokens son ordinarios

Sentence = str | Sequence[str]  # un texto por separar, o sus tokens ya separados
Ids = NDArray[np.int32]


class UnknownWordWarning(UserWarning):
    """Una palabra se lee como `<unk>`: lo que se calcula no es su probabilidad."""


def _tokens(sentence: Sentence, tokenizer: Tokenizer) -> list[str]:
    if isinstance(sentence, str):
        return tokenizer(sentence)
    tokens = list(sentence) if isinstance(sentence, Iterable) else [sentence]
    if not all(isinstance(token, str) for token in tokens):
        raise TypeError(f"Una oración es un texto o una lista de tokens, no {sentence!r:.60}.")
    return tokens


def each_sentence(sentences: Iterable[Any]) -> Iterable[Any]:
    """Un texto suelto tiene una oración por línea; recorrerlo tal cual daría letras."""
    if isinstance(sentences, str):
        return [line for line in sentences.splitlines() if line.strip()]
    return sentences


@runtime_checkable
class Spells(Protocol):
    """Un tokenizador que deletrea las palabras: tiene su propia clase de vocabulario."""

    def vocabulary(
        self, counts: Counter[str], sentences: int, min_count: int, max_size: int
    ) -> "Vocabulary": ...

    def stored_vocabulary(self, data: dict[str, Any]) -> "Vocabulary": ...


@dataclass(frozen=True, repr=False)
class Vocabulary:
    """Los N tokens que conoce un modelo. Consultarlo nunca lo cambia.

    Los índices 0, 1 y 2 son `<BOS>`, `<EOS>` y `<unk>`. Un «<EOS>» escrito en un texto es
    texto, no la marca. Se crea con `Vocabulary.build`.

    Attributes:
        tokens: los N tokens, en el orden de sus índices.
        counts: las veces que aparece cada uno en las oraciones de entrenamiento.
        tokenizer: las reglas con que se separan los textos que se le pasen.
        spelled: si los tokens son piezas o caracteres, con que se deletrea cualquier palabra.
    """

    spelled: ClassVar[bool] = False

    tokens: tuple[str, ...]
    counts: tuple[int, ...]
    tokenizer: Tokenizer = Tokenizer()
    _index: dict[str, int] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        index = {word: i for i, word in enumerate(self.tokens[FIRST_WORD:], FIRST_WORD)}
        if self.tokens != (*SPECIALS, *index) or len(self.counts) != len(self.tokens):
            raise ValueError(
                "Un vocabulario lleva tres especiales, palabras sin repetir y un conteo por "
                "token. Para crearlo a partir de oraciones, usa Vocabulary.build."
            )
        object.__setattr__(self, "_index", index)

    def __deepcopy__(self, memo: object) -> "Vocabulary":
        return self  # como no cambia, las copias de un modelo lo comparten

    @classmethod
    def build(
        cls,
        sentences: Iterable[Sentence],
        *,
        min_count: int | None = None,
        max_size: int = 8000,
        tokenizer: Tokenizer | None = None,
    ) -> "Vocabulary":
        """El vocabulario de unas oraciones de entrenamiento, de más a menos frecuente.

        Args:
            sentences: textos o listas de tokens.
            min_count: las palabras con menos apariciones serán `<unk>`. Por omisión es 2,
                para que el modelo vea ejemplos de `<unk>`; con menos de 50 oraciones, 1.
            max_size: el máximo de N, contando los tres tokens especiales.
            tokenizer: por omisión, las reglas de `tokenize`. Con un `PieceTokenizer` o un
                `CharacterTokenizer`, los tokens son piezas y nada es `<unk>`.
        """
        check_integer("max_size", max_size, FIRST_WORD + 1)
        tokenizer = tokenizer or Tokenizer()
        if problem := kinds.problem(tokenizer):
            warn(f"El modelo podrá entrenarse, pero no guardarse: {problem}")
        counts = Counter[str]()
        size = 0
        for sentence in each_sentence(sentences):
            counts.update(_tokens(sentence, tokenizer))
            size += 1
        if min_count is None:
            min_count = 2 if size >= 50 else 1
        check_integer("min_count", min_count)
        if counts and isinstance(tokenizer, Spells):
            return tokenizer.vocabulary(counts, size, min_count, max_size)

        words = [w for w, count in counts.items() if count >= min_count and w != SPECIALS[UNK]]
        words = sorted(words, key=lambda w: (-counts[w], w))[: max_size - FIRST_WORD]
        if not words:
            cause = f"ninguna palabra aparece {min_count} veces" if counts else "no hay texto"
            raise ValueError(f"No se puede construir el vocabulario: {cause}.")
        known = [counts[word] for word in words]
        return cls(
            (*SPECIALS, *words), (size, size, counts.total() - sum(known), *known), tokenizer
        )

    def to_json(self) -> dict[str, Any]:
        """Lo que se guarda con un modelo. `from_json` lo deshace."""
        rules = kinds.to_json(self.tokenizer)
        return {"tokens": self.tokens, "counts": self.counts, "tokenizer": rules}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Vocabulary":
        tokenizer = kinds.from_json(data["tokenizer"])
        if isinstance(tokenizer, Spells):
            return tokenizer.stored_vocabulary(data)
        return Vocabulary(tuple(data["tokens"]), tuple(data["counts"]), tokenizer)

    @property
    def words(self) -> tuple[str, ...]:
        """Las palabras que puede proponer: los tokens ordinarios, o las enteras si deletrea."""
        return self.tokens[FIRST_WORD:]

    @property
    def whole(self) -> Ids:
        """Los índices de los tokens que son, ellos solos, una de esas palabras."""
        return np.arange(FIRST_WORD, len(self), dtype=np.int32)

    @property
    def lexicon(self) -> Mapping[str, int]:
        """Cuántas veces aparece cada una de esas palabras en el entrenamiento."""
        return dict(zip(self.words, self.counts[FIRST_WORD:], strict=True))

    @property
    def coverage(self) -> float:
        """Qué parte de las palabras del entrenamiento se escribe con un solo token."""
        return 1.0

    @property
    def final(self) -> NDArray[np.bool_]:
        """Qué tokens no dejan una palabra a medias. Si no deletrea, todos."""
        return np.ones(len(self), dtype=bool)

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[str]:
        return iter(self.tokens)

    def __contains__(self, token: object) -> bool:
        return token in self._index or token in SPECIALS

    def __repr__(self) -> str:
        return f"Vocabulary(N={len(self)})"

    def index(self, token: str) -> int:
        """El índice de una palabra o de una marca. Si no está, el error sugiere otras."""
        if token in SPECIALS and token not in self._index:
            return SPECIALS.index(token)
        word = token if token in self._index else self.word(token)
        if word not in self._index:
            close = difflib.get_close_matches(word, self.words, cutoff=0.7)
            hint = f" ¿Querías decir «{'», «'.join(close)}»?" if close else ""
            raise ValueError(f"«{token}» no está en el vocabulario.{hint}")
        return self._index[word]

    def word(self, text: str) -> str:
        """El único token de un texto: «Perro» da «perro», y «por que», un error."""
        tokens = self.tokenizer(text)
        if len(tokens) == 1:
            return tokens[0]
        found = f": «{'», «'.join(tokens)}»" if tokens else ""
        raise ValueError(
            f"Se esperaba una palabra, y «{text}» son {len(tokens)} tokens{found}."
        )

    def join(self, words: Iterable[str]) -> str:
        """El texto de unas palabras: lo contrario de `tokenize`."""
        if isinstance(self.tokenizer, Tokenizer):
            return self.tokenizer.join(words)
        return detokenize(words)  # el tokenizador es una función cualquiera

    def tokenize(self, sentence: Sentence) -> list[str]:
        """Los tokens de un texto. Una lista de tokens se toma tal cual."""
        return _tokens(sentence, self.tokenizer)

    def unknown(self, sentence: Sentence) -> list[str]:
        """Las palabras de la oración que se leerán como `<unk>`, sin repetir."""
        return [w for w in dict.fromkeys(self.tokenize(sentence)) if w not in self._index]

    def tokenize_all(self, sentences: Iterable[Sentence]) -> list[list[str]]:
        """`tokenize` para cada oración, con un aviso si parecen los tokens de una sola."""
        given = list(each_sentence(sentences))
        tokenized = [self.tokenize(sentence) for sentence in given]
        loose = (
            all(isinstance(s, str) for s in given) and max(map(len, tokenized), default=0) == 1
        )
        if loose and len(given) > 1 and not isinstance(sentences, str):
            warn(
                f"Cada elemento de {given[:3]}… es una oración de una sola palabra. Si "
                "son los tokens de una oración, ponlos dentro de otra lista: [tokens]."
            )
        return tokenized

    def warn_unknown(self, sentences: Iterable[Sequence[str]]) -> None:
        """Avisa de las palabras que se leerán como `<unk>`, salvo si ya venían así."""
        if message := self.unknown_message([word for words in sentences for word in words]):
            warn(message, UnknownWordWarning)

    def unknown_message(self, words: Sequence[str]) -> str:
        """El texto de ese aviso, o "" si no hace falta."""
        if not (unknown := [word for word in self.unknown(words) if word != SPECIALS[UNK]]):
            return ""
        shown = listed([f"«{word}»" for word in unknown])
        return (
            f"Fuera del vocabulario (se lee como <unk>): {shown}. "
            "El modelo «general» lee cualquier palabra."
        )

    def spell(self, word: str) -> list[int]:
        """Los índices con que se escribe una palabra: uno solo, si no deletrea."""
        return [self._index.get(word, UNK)]

    def spans(self, ids: Ids) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Dónde están el primer token y el último de cada palabra o marca de `ids`."""
        last = np.flatnonzero(self.final[ids])
        return np.r_[0, last + 1][:-1], last

    def encode(self, sentence: Sentence) -> Ids:
        """Los índices de w_0 = `<BOS>`, w_1 … w_T, w_{T+1} = `<EOS>`."""
        ids = [self._index.get(word, UNK) for word in self.tokenize(sentence)]
        return np.array([BOS, *ids, EOS], dtype=np.int32)

    def encode_all(self, sentences: Iterable[Sentence]) -> list[Ids]:
        """`encode` para cada oración de un corpus, que debe tener alguna palabra."""
        encoded = [self.encode(sentence) for sentence in self.tokenize_all(sentences)]
        if all(len(ids) == 2 for ids in encoded):
            raise ValueError("El texto está vacío: hace falta al menos una oración.")
        return encoded

    def decode(self, ids: Iterable[int]) -> list[str]:
        """El token de cada índice, marcas incluidas."""
        return [self.tokens[i] for i in ids]

    def decode_words(self, ids: Iterable[int]) -> list[str]:
        """Las palabras que forman unos índices: lo contrario de `encode`."""
        return self.decode(ids)
