"""El traductor: un codificador bidireccional y un decodificador, con atención o sin ella."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np

from birnn import nn
from birnn.checks import check_flag, check_integer
from birnn.formats.pairs import MAX_PIECES, MAX_WORDS
from birnn.models.architecture import RecurrentArchitecture, check_size
from birnn.models.base import Example, Model
from birnn.models.carrying import Carrier, as_text
from birnn.models.decoding import Step, search
from birnn.models.encoder import Encoder, word_states
from birnn.models.files import Header
from birnn.models.translation import Translation, concatenate
from birnn.nn.attention import Attention, AttentionCell
from birnn.nn.cells import State
from birnn.nn.core import Array, Rng
from birnn.text.batches import Batch, check_length, group_by_length, pad
from birnn.text.literals.glossary import Glossary
from birnn.text.literals.learning import guess_glossary, learn_glossary
from birnn.text.sentences import split_sentences
from birnn.text.vocabulary import BOS, EOS, Ids, Sentence, Vocabulary

MAX_WIDTH = 50  # del haz
Pair = tuple[Sentence, Sentence]  # una oración y su traducción


def pair_list(pairs: Iterable[Pair]) -> list[Pair]:
    """Comprueba que hay algún par, y que todos lo son."""
    pairs = list(pairs)
    if not pairs:
        raise ValueError("Hace falta al menos un par (oración, traducción).")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(f"Se esperaba un par (oración, traducción), no {pair!r:.60}.")
    return pairs


def _encode(vocabulary: Vocabulary, sentence: Sentence) -> Ids:
    words = vocabulary.tokenize(sentence)
    check_length(words, MAX_WORDS)
    ids = vocabulary.encode(words)
    if len(ids) > MAX_PIECES:
        raise ValueError(
            f"«{' '.join(words):.40}…» ocupa más de {MAX_PIECES} piezas. Divide la oración."
        )
    return ids


@dataclass(frozen=True, kw_only=True)
class TranslatorArchitecture(RecurrentArchitecture):
    """Los argumentos de un `Translator`."""

    attention: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("attention", self.attention)

    def size(self, N: int, M: int) -> int:
        """Cuántos parámetros tiene, más o menos, con N tokens de origen y M de destino."""
        d, m = int(self.embedding_dim), int(self.hidden_dim)
        encoder = d * N + 2 * self.cell_size(d, m)
        decoder = d * M + self.cell_size(d + 2 * m, 2 * m)  # lee también el contexto
        return encoder + decoder + 4 * m * m + 2 * m * M  # la atención y la salida


class Translator(Model):
    """Una red que lee una oración en los dos sentidos y escribe su traducción.

    Args:
        pairs: los pares (oración, traducción) de entrenamiento, de los que toma los
            vocabularios `source` y `target`, y el `glossary` de los nombres propios. Los pesos
            se aprenden con `train_translator`.
        attention: si el decodificador consulta todos los estados del codificador, o solo un
            vector fijo con los dos últimos.
        cell: "elman", "gru" o "lstm".
        embedding_dim: d, el tamaño de un embedding en las dos lenguas.
        hidden_dim: m, el tamaño del estado de cada dirección. El del decodificador es 2m.
        dropout: la fracción de embeddings y de estados de salida que se anula al entrenar.
        dtype: "float32", o "float64" para comprobar gradientes.
        seed: la semilla de los pesos iniciales.
    """

    kind = "translator"
    title = "un traductor"
    architecture_type: ClassVar[type[TranslatorArchitecture]] = TranslatorArchitecture
    architecture: TranslatorArchitecture
    width = 1

    def __init__(
        self,
        pairs: Iterable[Pair],
        *,
        attention: bool = True,
        cell: str = "gru",
        embedding_dim: int = 32,
        hidden_dim: int = 48,
        dropout: float = 0.1,
        dtype: str = "float32",
        seed: int = 0,
    ) -> None:
        check_integer("seed", seed, 0)
        self.architecture = TranslatorArchitecture(
            attention=attention,
            cell=cell,
            embedding_dim=embedding_dim,
            hidden_dim=hidden_dim,
            dropout=dropout,
            dtype=dtype,
        )
        self._learn_languages(pair_list(pairs))
        self.build(self.describe(), self.architecture, seed)

    def _learn_languages(self, pairs: list[Pair], **options: Any) -> None:
        """Los dos vocabularios, con las opciones de `Vocabulary.build`, y el glosario."""
        self.source = Vocabulary.build([source for source, _ in pairs], **options)
        self.target = Vocabulary.build([target for _, target in pairs], **options)
        self.glossary = learn_glossary([(as_text(s), as_text(t)) for s, t in pairs])

    def _restore_languages(self, description: Header) -> None:
        self.source = Vocabulary.from_json(description["source"])
        self.target = Vocabulary.from_json(description["target"])
        stored = description["glossary"]
        self.glossary = Glossary.from_json(stored) if stored else None

    def describe(self) -> Header:
        return {
            "source": self.source.to_json(),
            "target": self.target.to_json(),
            "glossary": asdict(self.glossary) if self.glossary else None,
        }

    def build(
        self, description: Header, architecture: TranslatorArchitecture, seed: int
    ) -> None:
        self._restore_languages(description)
        a = architecture
        rng = np.random.default_rng(seed)
        d, m = a.embedding_dim, a.hidden_dim
        N, M = len(self.source), len(self.target)
        check_size(a.size(N, M))
        source, target = (nn.Embedding.random(size, d, 0.5, rng, a.dtype) for size in (N, M))
        self.encoder = Encoder.levels(a, source, d, rng)
        self.decoder = nn.CELLS[a.cell](d, 2 * m, rng, a.dtype)
        self.attention = Attention(self.decoder, 2 * m, m, rng, a.dtype)
        linear = nn.Linear.random(M, 2 * m, rng, a.dtype)
        self.input = nn.Stack(target, self.encoder.dropout, self.decoder.project)
        self.output = nn.Stack(self.encoder.dropout, linear)
        cells = {side: cell for side, (cell,) in self.encoder.cells.items()}
        ends = {"source": source, "target": target, "decoder": self.decoder}
        self.parts = {**ends, **cells, "attention": self.attention, "": linear}

    def __repr__(self) -> str:
        a = self.architecture
        kind = "con atención" if a.attention else "vector fijo"
        sizes = f"d={a.embedding_dim}, m={a.hidden_dim}"
        return f"Translator({a.cell}, {kind}, {sizes}, {self.size} parámetros)"

    def _read(
        self, source: Batch, rng: Rng | None = None
    ) -> tuple[AttentionCell, State, Callable[[State], Array]]:
        """Lee el origen, y da la celda que lo consulta y su estado inicial, que es f."""
        m = self.architecture.hidden_dim
        attends = self.architecture.attention
        h, encoder_backward = self.encoder(source.ids, source.mask, rng)
        f = np.hstack([h[:, -1, :m], h[:, 0, m:]])  # el relleno deja pasar el último estado
        # Un vector fijo es una memoria de una sola casilla, que siempre recibe α = 1.
        memory = (h, source.mask) if attends else (f[:, None], source.mask[:, :1])
        cell = AttentionCell(self.decoder, self.attention, *memory)

        def backward(dstate: State) -> Array:
            dh = cell.gradient() if attends else np.zeros_like(h)
            df = dstate[0] if attends else dstate[0] + cell.gradient()[:, 0]
            dh[:, -1, :m] += df[:, :m]
            dh[:, 0, m:] += df[:, m:]
            return encoder_backward(dh)

        return cell, (f, *self.decoder.zero_state(len(f))[1:]), backward

    def loss(
        self, batch: tuple[Batch, Batch], rng: Rng | None = None
    ) -> tuple[dict[str, float], Callable[[], object]]:
        """La suma de -log p de las traducciones; `backward()` acumula su gradiente."""
        source, target = batch
        previous = target.ids[:, :-1]
        following = target.ids[:, 1:]
        mask = target.mask[:, 1:]
        cell, state, read_backward = self._read(source, rng)
        u, input_backward = self.input(previous, mask, rng)
        g, unroll_backward = nn.unroll(cell, u, mask, state)
        z, output_backward = self.output(g[mask], None, rng)
        z[:, BOS] = -np.inf
        loss, dz = nn.cross_entropy(z, following[mask])

        def backward() -> None:
            dg = np.zeros_like(g)
            dg[mask] = output_backward(dz)
            du, dstate = unroll_backward(dg)
            input_backward(du)
            read_backward(dstate)

        return {"translation": loss}, backward

    def examples(self, data: Iterable[Pair]) -> list[Example]:
        return [(_encode(self.source, s), _encode(self.target, t)) for s, t in pair_list(data)]

    def length(self, example: Example) -> int:
        return len(example[1]) - 1  # las palabras de la traducción y <EOS>

    def collate(self, examples: Sequence[Example]) -> tuple[Batch, Batch]:
        sources, targets = zip(*examples, strict=True)
        return pad(sources), pad(targets)

    def batch(self, pairs: Iterable[Pair]) -> tuple[Batch, Batch]:
        """El lote que recibe `loss`: las oraciones y sus traducciones."""
        return self.collate(self.examples(pairs))

    def _start(self, source: Batch) -> tuple[Step, State]:
        """Un paso del decodificador, con el origen ya leído, y su estado inicial."""
        cell, initial, _ = self._read(source)

        def step(word: Array, state: State) -> tuple[Array, State, Array]:
            state, _ = cell.step(self.input(word)[0], state)
            return self.output(state[0])[0], state, cell.alignment[-1]

        return step, initial

    def _decode(self, sentences: Sequence[Sentence], width: int) -> list[Translation]:
        """Lo que escribe la red, por lotes."""
        encoded = [_encode(self.source, sentence) for sentence in sentences]
        lengths = np.array([len(ids) for ids in encoded])
        found: dict[int, Translation] = {}
        for group in group_by_length(lengths.tolist(), 1024 // width):
            step, state = self._start(pad([encoded[i] for i in np.repeat(group, width)]))
            written = search(step, state, 2 * (lengths[group] - 2) + 10, width)
            for i, (ids, alpha) in zip(group, written, strict=True):
                found[i] = self._translation(encoded[i], ids, alpha[:, : lengths[i]])
        return [found[i] for i in range(len(encoded))]

    def _translation(self, read: Ids, written: Ids, alpha: Array) -> Translation:
        words = self.target.decode_words(written[written != EOS])
        return Translation(
            tokens=words,
            finished=EOS in written,
            alignment=alpha.copy() if self.architecture.attention else None,
            text=self.target.join(words),
            pieces=self.target.decode(written),
            read=self.source.decode(read),
        )

    def sentences(self, text: Sentence) -> list[Sentence]:
        """Las oraciones de un texto, que se traducen por separado. Unos tokens son una sola.

        Raises:
            ValueError: si no hay ninguna, o si alguna es demasiado larga.
        """
        found: list[Sentence] = [text]
        if isinstance(text, str) and self.source.tokenize(text):
            found = list(split_sentences(text))
        for sentence in found:
            _encode(self.source, sentence)
        return found

    def translate_all(
        self, sentences: Iterable[Sentence], *, width: int | None = None, carry: bool = True
    ) -> list[Translation]:
        """`translate` para cada texto, por lotes. Un texto suelto trae uno por línea."""
        width = self.width if width is None else width
        check_integer("width", width)
        if width > MAX_WIDTH:
            raise ValueError(f"La anchura del haz llega hasta {MAX_WIDTH}, no hasta {width}.")
        if isinstance(sentences, str):
            sentences = [line for line in sentences.split("\n") if line.strip()]
        texts = [self.sentences(text) for text in sentences]
        each = [sentence for text in texts for sentence in text]
        decode = partial(self._decode, width=width)
        if carry:
            glossary = self.glossary or guess_glossary(self.source.lexicon, self.target.lexicon)
            found = iter(Carrier(glossary, self.source, self.target, decode).translate(each))
        else:
            found = iter(decode(each))
        return [concatenate([next(found) for _ in text]) for text in texts]

    def translate(
        self, sentence: Sentence, *, width: int | None = None, carry: bool = True
    ) -> Translation:
        """Traduce un texto, oración por oración, o una lista de tokens.

        Los números y los nombres propios pasan tal cual, salvo los que tienen otra forma en
        `glossary.names`. Con `carry=False` los escribe la red, como todo lo demás.
        `width` es la anchura del haz: por omisión 1, que es ser voraz, y 5 si es de piezas.
        """
        return self.translate_all([sentence], width=width, carry=carry)[0]

    def states(self, sentence: Sentence) -> Array:
        """[h→_j; h←_j] para cada palabra, sin las marcas: (T, 2m). Son los vectores de CoVe."""
        ids = _encode(self.source, sentence)
        h = self.encoder(ids[None])[0][0]
        if len(self.encoder.cells) == 1:
            return h[self.source.spans(ids)[1]][1:-1]
        return word_states(self.source, ids, h)[1:-1]
