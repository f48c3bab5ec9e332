"""El traductor para texto real: piezas, atención después de la celda y salida atada."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from birnn import nn
from birnn.checks import check_choice, check_integer
from birnn.models.architecture import check_size
from birnn.models.base import Loss
from birnn.models.decoding import Step
from birnn.models.encoder import Encoder
from birnn.models.files import Header
from birnn.models.translator import Pair, Translator, TranslatorArchitecture, pair_list
from birnn.models.views import VIEWS
from birnn.nn.attention import dot_attention
from birnn.nn.cells import State
from birnn.nn.core import Array, Rng
from birnn.nn.losses import smoothed_cross_entropy
from birnn.text.batches import Batch
from birnn.text.spelling import PieceTokenizer
from birnn.text.vocabulary import BOS

SMOOTHING = 0.1  # al entrenar, la parte del objetivo que se reparte entre todas las piezas


@dataclass(frozen=True, kw_only=True)
class PieceTranslatorArchitecture(TranslatorArchitecture):
    """Los argumentos de un `PieceTranslator`, que siempre tiene atención."""

    view: str
    decoder_dim: int

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("view", self.view, VIEWS)
        check_integer("decoder_dim", self.decoder_dim)

    def size(self, N: int, M: int) -> int:
        d, m, n = int(self.embedding_dim), int(self.hidden_dim), int(self.decoder_dim)
        encoder = d * N + 2 * self.cell_size(d, m)
        decoder = d * M + self.cell_size(d, n)
        return encoder + decoder + 2 * m * n + 2 * n * d  # K y P


class PieceTranslator(Translator):
    """Un `Translator` que lee y escribe cualquier palabra, y busca con un haz de 5.

    La celda da g_i sin mirar el origen. Después, g_i consulta la memoria K h_j, y la pieza
    sale de softmax(Cᵀ tanh(P [g_i; contexto_i] + p) + c), con C los embeddings de destino.

    Args:
        pairs: los pares (oración, traducción) de entrenamiento, de los que aprende las piezas.
        pieces: el tamaño máximo del vocabulario de cada lengua.
        view: "both", o la única dirección en que se lee el origen: "left" o "right".
        cell: "elman", "gru" o "lstm".
        embedding_dim: d, el tamaño de un embedding en las dos lenguas.
        hidden_dim: m, el tamaño del estado de cada dirección del codificador.
        decoder_dim: el tamaño del estado del decodificador y de la memoria.
        dropout: la fracción de embeddings y de estados que se anula al entrenar.
        dtype: "float32", o "float64" para comprobar gradientes.
        seed: la semilla de los pesos iniciales.
    """

    kind = "piece_translator"
    width = 5
    architecture_type = PieceTranslatorArchitecture
    architecture: PieceTranslatorArchitecture

    def __init__(
        self,
        pairs: Iterable[Pair],
        *,
        pieces: int = 4000,
        view: str = "both",
        cell: str = "gru",
        embedding_dim: int = 144,
        hidden_dim: int = 160,
        decoder_dim: int = 256,
        dropout: float = 0.15,
        dtype: str = "float32",
        seed: int = 0,
    ) -> None:
        check_integer("seed", seed, 0)
        self.architecture = PieceTranslatorArchitecture(
            attention=True,
            view=view,
            cell=cell,
            embedding_dim=embedding_dim,
            hidden_dim=hidden_dim,
            decoder_dim=decoder_dim,
            dropout=dropout,
            dtype=dtype,
        )
        self._learn_languages(pair_list(pairs), max_size=pieces, tokenizer=PieceTokenizer())
        self.build(self.describe(), self.architecture, seed)

    def build(
        self, description: Header, architecture: TranslatorArchitecture, seed: int
    ) -> None:
        assert isinstance(architecture, PieceTranslatorArchitecture)
        self._restore_languages(description)
        a = architecture
        rng = np.random.default_rng(seed)
        d, n = a.embedding_dim, a.decoder_dim
        N, M = len(self.source), len(self.target)
        check_size(a.size(N, M))
        source, target = (nn.Embedding.random(size, d, 0.2, rng, a.dtype) for size in (N, M))
        self.encoder = Encoder.levels(a, source, d, rng, view=a.view)
        self.decoder = nn.CELLS[a.cell](d, n, rng, a.dtype)
        self.K = nn.Linear.random(n, self.encoder.width, rng, a.dtype)
        self.P = nn.Linear.random(d, 2 * n, rng, a.dtype)
        counts = np.array(self.target.counts) + 1
        self.c = nn.Parameter(np.log(counts / counts.sum()).astype(a.dtype))
        self.input = nn.Stack(target, self.encoder.dropout, self.decoder.project)
        dropout = self.encoder.dropout
        self.output = nn.Stack(dropout, self.P, nn.Tanh(), dropout, nn.Unembedding(target.C))
        ends = {"source": self.encoder, "target": target, "decoder": self.decoder}
        self.parts = {**ends, "K": self.K, "P": self.P, "c": self.c}

    def __repr__(self) -> str:
        a = self.architecture
        sizes = f"{len(self.source)} y {len(self.target)} piezas"
        return f"PieceTranslator({a.cell}, {a.view}, {sizes}, {self.size} parámetros)"

    def activations(self, samples: int | None) -> int:
        return super().activations(samples) + 3 * len(self.target)

    def _memory(
        self, source: Batch, rng: Rng | None = None
    ) -> tuple[Array, State, Callable[[Array, State], Array]]:
        """La memoria K h_j y el estado inicial del decodificador, que es tanh de su media."""
        network = nn.Stack(self.encoder, self.encoder.dropout, self.K)
        memory, memory_backward = network(source.ids, source.mask, rng)
        f, mean_backward = nn.Stack(nn.MeanPool(), nn.Tanh())(memory, source.mask)

        def backward(dmemory: Array, dstate: State) -> Array:
            return memory_backward(dmemory + mean_backward(dstate[0]))

        return memory, (f, *self.decoder.zero_state(len(f))[1:]), backward

    def loss(self, batch: tuple[Batch, Batch], rng: Rng | None = None) -> Loss:
        """La suma de -log p de las traducciones; `backward()` acumula su gradiente.

        Al entrenar, es decir, con `rng`, los objetivos se suavizan.
        """
        source, target = batch
        previous = target.ids[:, :-1]
        following = target.ids[:, 1:]
        mask = target.mask[:, 1:]
        memory, state, memory_backward = self._memory(source, rng)
        u, input_backward = self.input(previous, mask, rng)
        g, unroll_backward = nn.unroll(self.decoder, u, mask, state)
        context, _, attention_backward = dot_attention(g, memory, source.mask)
        output = nn.Stack(nn.Select(mask), self.output)
        z, output_backward = output(np.dstack([g, context]), None, rng)
        z += self.c.value
        # <BOS>, la columna 0, nunca se escribe. El gradiente queda en el lugar de z.
        loss, _ = smoothed_cross_entropy(z[:, 1:], following[mask] - 1, SMOOTHING if rng else 0)
        dz = z
        dz[:, BOS] = 0

        def backward() -> None:
            self.c.grad += dz.sum(axis=0)
            dg, dcontext = np.split(output_backward(dz), 2, axis=-1)
            dquery, dmemory = attention_backward(dcontext)
            du, dstate = unroll_backward(dg + dquery)
            input_backward(du)
            memory_backward(dmemory, dstate)

        return {"translation": loss}, backward

    def _start(self, source: Batch) -> tuple[Step, State]:
        memory, initial, _ = self._memory(source)

        def step(word: Array, state: State) -> tuple[Array, State, Array]:
            state, _ = self.decoder.step(self.input(word)[0], state)
            context, alpha, _ = dot_attention(state[0][:, None], memory, source.mask)
            z, _ = self.output(np.hstack([state[0], context[:, 0]]))
            return z + self.c.value, state, alpha[:, 0]

        return step, initial
