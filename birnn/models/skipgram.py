"""Skip-gram con muestreo negativo: un vector fijo por palabra, sin red recurrente."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from birnn import nn
from birnn.checks import check_integer
from birnn.models.architecture import Architecture, check_size
from birnn.models.base import Example, Model
from birnn.models.files import Header
from birnn.nn.core import Array, Rng
from birnn.text.vocabulary import BOS, EOS, Sentence, Vocabulary


@dataclass(frozen=True, kw_only=True)
class SkipGramArchitecture(Architecture):
    """Los argumentos de un `SkipGram`."""

    window: int
    negatives: int

    def __post_init__(self) -> None:
        super().__post_init__()
        check_integer("window", self.window)
        check_integer("negatives", self.negatives)


class SkipGram(Model):
    """Aprende a distinguir las vecinas de una palabra de otras muestreadas al azar.

    Args:
        vocabulary: los N tokens.
        embedding_dim: d, el tamaño de un vector.
        window: hasta qué distancia, a cada lado, una palabra es vecina de otra.
        negatives: k, cuántas vecinas falsas se muestrean por cada verdadera.
        dtype: "float32", o "float64" para comprobar gradientes.
        seed: la semilla de los pesos iniciales.
    """

    kind = "skipgram"
    title = "un skip-gram"
    architecture_type = SkipGramArchitecture
    architecture: SkipGramArchitecture

    def __init__(
        self,
        vocabulary: Vocabulary,
        *,
        embedding_dim: int = 32,
        window: int = 2,
        negatives: int = 5,
        dtype: str = "float32",
        seed: int = 0,
    ) -> None:
        check_integer("seed", seed, 0)
        self.architecture = SkipGramArchitecture(
            embedding_dim=embedding_dim, window=window, negatives=negatives, dtype=dtype
        )
        self._assemble(vocabulary, self.architecture, seed)

    def describe(self) -> Header:
        return {"vocabulary": self.vocabulary.to_json()}

    def build(self, description: Header, architecture: SkipGramArchitecture, seed: int) -> None:
        self._assemble(Vocabulary.from_json(description["vocabulary"]), architecture, seed)

    def _assemble(self, vocabulary: Vocabulary, a: SkipGramArchitecture, seed: int) -> None:
        self.vocabulary = vocabulary
        self.window = a.window
        self.negatives = a.negatives
        shape = (len(vocabulary), a.embedding_dim)
        check_size(2 * len(vocabulary) * int(a.embedding_dim))
        rng = np.random.default_rng(seed)
        self.C = nn.Embedding.random(*shape, 0.1, rng, a.dtype).C  # como centro
        self.D = nn.Embedding.random(*shape, 0.1, rng, a.dtype).C  # como vecina
        self.parts = {"C": self.C, "D": self.D}
        weights = np.array(vocabulary.counts) ** 0.75
        weights[[BOS, EOS]] = 0
        self.noise = weights / weights.sum()

    def examples(self, data: Iterable[Sentence]) -> list[Example]:
        sentences = data.splitlines() if isinstance(data, str) else data
        if examples := [(pairs,) for pairs in map(self.pairs, sentences) if len(pairs)]:
            return [*examples]
        raise ValueError("No hay pares: hace falta alguna oración de dos palabras o más.")

    def collate(self, examples: Sequence[Example]) -> Array:
        return np.concatenate([pairs for (pairs,) in examples])

    def pairs(self, sentence: Sentence) -> Array:
        """Una fila (centro, vecina) por cada par de la oración, sin contar las marcas."""
        ids = self.vocabulary.encode(sentence)[1:-1]
        pairs = [
            (ids[t], ids[j])
            for t in range(len(ids))
            for j in range(max(0, t - self.window), min(len(ids), t + self.window + 1))
            if j != t
        ]
        return np.array(pairs, dtype=np.int32).reshape(-1, 2)

    def loss(
        self, batch: Array, rng: Rng | None = None
    ) -> tuple[dict[str, float], Callable[[], None]]:
        """La pérdida de un lote de pares. Sin `rng`, la muestra es siempre la misma."""
        rng = rng or np.random.default_rng(0)
        false = rng.choice(len(self.noise), (len(batch), self.negatives), p=self.noise)
        x, x_backward = nn.Embedding(self.C)(batch[:, 0])  # (pares, d)
        v, v_backward = nn.Embedding(self.D)(np.c_[batch[:, 1], false])  # (pares, 1 + k, d)
        z = np.einsum("pd,pjd->pj", x, v)
        y = np.arange(1 + self.negatives) == 0  # solo la primera vecina es verdadera
        loss = np.logaddexp(0, np.where(y, -z, z)).sum()  # -log σ(a) = log(1 + exp(-a))

        def backward() -> None:
            dz = np.exp(-np.logaddexp(0, -z)) - y  # σ(z) - y
            x_backward(np.einsum("pj,pjd->pd", dz, v))
            v_backward(dz[:, :, None] * x[:, None, :])

        return {"pairs": float(loss)}, backward

    def vectors(self, sentence: Sentence) -> Array:
        """El vector de cada palabra de la oración, de (T, d)."""
        return self.C.value.T[self.vocabulary.encode(sentence)[1:-1]]
