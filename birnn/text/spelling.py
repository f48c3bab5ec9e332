"""Los tokenizadores que deletrean, con piezas o con caracteres, y su vocabulario."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from birnn.text.pieces import END, Pair, apply_merges, characters, learn_merges
from birnn.text.tokenizer import Tokenizer
from birnn.text.vocabulary import BOS, EOS, FIRST_WORD, SPECIALS, Ids, Sentence, Vocabulary

# Un carácter sin pieza propia se escribe con sus bytes en UTF-8 y, si es el último, con END.
BYTES = {f"<0x{byte:02X}>": byte for byte in range(256)}
FALLBACK = (*BYTES, END)
COMMON_WORDS = 8000  # las más frecuentes se recuerdan enteras, tengan las piezas que tengan
MAX_MERGED = 100  # una «palabra» más larga, como una dirección web, va carácter por carácter


@dataclass(frozen=True)
class PieceTokenizer(Tokenizer):
    """Separa las palabras como `Tokenizer`, y deletrea cada una con piezas de BPE.

    Attributes:
        merges: las fusiones, en orden. Si no hay ninguna, `Vocabulary.build` las aprende.
    """

    kind = "pieces"
    merges: tuple[Pair, ...] = field(default=(), repr=False)

    @cached_property
    def _ranks(self) -> dict[Pair, int]:
        return {pair: rank for rank, pair in reversed(list(enumerate(self.merges)))}

    def spell(self, word: str) -> list[str]:
        """Las piezas de una palabra. La última acaba en «▁»."""
        return apply_merges(characters(word), self._ranks if len(word) <= MAX_MERGED else {})

    def _merges(self, counts: Mapping[str, int], min_count: int) -> Iterable[Pair]:
        return self.merges or learn_merges(counts, min_count)

    def vocabulary(
        self, counts: Counter[str], sentences: int, min_count: int, max_size: int
    ) -> "PieceVocabulary":
        """Lo que da `Vocabulary.build`: los bytes, los caracteres y las fusiones que quepan."""
        letters = Counter[str]()
        for word, count in counts.items():
            for piece in characters(word):
                letters[piece] += count
        alphabet = sorted(p for p, n in letters.items() if n >= min_count and p[0] != END)
        tokens = dict.fromkeys([*SPECIALS, *FALLBACK, *alphabet])
        if len(tokens) > max_size:
            raise ValueError(
                f"Solo los caracteres de este texto y los bytes ya son {len(tokens)} tokens, "
                f"más que el máximo del vocabulario ({max_size}). Súbelo, o lee palabras "
                "enteras (en la terminal, --tokenizer words)."
            )
        plain = {w: n for w, n in counts.items() if _mergeable(w)}
        merges: list[Pair] = []
        for pair in self._merges(plain, min_count):
            if len(tokens) == max_size:
                break
            merges.append(pair)
            tokens["".join(pair)] = None
        rules = replace(self, merges=tuple(merges))

        draft = PieceVocabulary(tuple(tokens), (0,) * len(tokens), rules)
        totals = [sentences, sentences] + [0] * (len(tokens) - 2)
        for word, count in counts.items():
            for i in draft.spell(word):
                totals[i] += count
        lexicon = {}
        for rank, word in enumerate(sorted(counts, key=lambda w: (-counts[w], w))):
            first, *rest = draft.spell(word)
            # «ción▁» es una pieza final, pero casi nunca va sola: no es una palabra.
            alone = not rest and 10 * counts[word] >= totals[first]
            if counts[word] >= min_count and (rank < COMMON_WORDS or alone):
                lexicon[word] = counts[word]
        return PieceVocabulary(draft.tokens, tuple(totals), rules, lexicon)

    def stored_vocabulary(self, data: dict[str, Any]) -> "PieceVocabulary":
        """Lo que da `Vocabulary.from_json`."""
        tokens, counts = tuple(data["tokens"]), tuple(data["counts"])
        return PieceVocabulary(tokens, counts, self, data["lexicon"])


def _mergeable(word: str) -> bool:
    """Si sus piezas no pueden confundirse con la marca final, un byte o un token especial."""
    return len(word) <= MAX_MERGED and END not in word and "<" not in word


@dataclass(frozen=True)
class CharacterTokenizer(PieceTokenizer):
    """Deletrea cada palabra carácter por carácter: BPE sin ninguna fusión."""

    kind = "characters"

    def _merges(self, counts: Mapping[str, int], min_count: int) -> Iterable[Pair]:
        return ()


@dataclass(frozen=True, repr=False)
class PieceVocabulary(Vocabulary):
    """Un vocabulario de piezas. Recibe y devuelve palabras, y ninguna le es desconocida.

    Attributes:
        word_counts: las palabras que propone para un hueco o como vecinas, con sus conteos.
    """

    spelled = True
    tokenizer: PieceTokenizer = PieceTokenizer()
    word_counts: Mapping[str, int] = field(default_factory=dict, hash=False)

    @property
    def lexicon(self) -> Mapping[str, int]:
        return self.word_counts

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"lexicon": self.lexicon}

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(self.lexicon)

    @cached_property
    def whole(self) -> Ids:
        ids = (self._index.get(word + END) for word in self.words)
        return np.array([i for i in ids if i is not None], dtype=np.int32)

    @cached_property
    def final(self) -> NDArray[np.bool_]:
        return np.array([i < FIRST_WORD or t.endswith(END) for i, t in enumerate(self.tokens)])

    @cached_property
    def coverage(self) -> float:
        single = sum(n for word, n in self.lexicon.items() if word + END in self._index)
        return single / np.array(self.counts)[self.final][FIRST_WORD:].sum()

    def __contains__(self, token: object) -> bool:
        return super().__contains__(token) or token in self.lexicon

    def index(self, token: str) -> int:
        """El índice de una marca, de una pieza final o de una palabra de una sola pieza."""
        if token in SPECIALS or token.endswith(END):
            return super().index(token)
        first, *rest = ids = self.spell(self.word(token))
        if rest:
            pieces = " ".join(self.decode(ids))
            raise ValueError(f"«{token}» no tiene un índice, sino varias piezas: {pieces}.")
        return first

    def spell(self, word: str) -> list[int]:
        if (whole := self._index.get(word + END)) is not None:
            return [whole]
        pieces = self.tokenizer.spell(word) if _mergeable(word) else characters(word)
        ids = []
        for t, piece in enumerate(pieces, 1):
            last = t == len(pieces)
            text = piece[:-1] if last else piece
            if piece in self._index and text != END:
                ids.append(self._index[piece])
            else:
                data = text.encode(errors="surrogatepass")
                ids += [FIRST_WORD + byte for byte in data]
                if last:
                    ids.append(self._index[END])
        return ids

    def unknown(self, sentence: Sentence) -> list[str]:
        return []

    def encode(self, sentence: Sentence) -> Ids:
        ids = [i for word in self.tokenize(sentence) for i in self.spell(word)]
        return np.array([BOS, *ids, EOS], dtype=np.int32)

    def decode_words(self, ids: Iterable[int]) -> list[str]:
        return [data.decode(errors="replace") for data in self._gather(ids)]

    def _gather(self, ids: Iterable[int]) -> Iterator[bytes]:
        data = b""
        for i in ids:
            piece = self.tokens[i]
            data += (
                bytes([BYTES[piece]]) if piece in BYTES else piece.removesuffix(END).encode()
            )
            if self.final[i]:
                yield data
                data = b""
        if data:
            yield data
