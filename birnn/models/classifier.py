"""El clasificador: el codificador, un resumen de sus estados y una softmax."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from birnn import nn
from birnn.checks import check_integer, check_number
from birnn.models.architecture import StackedArchitecture, check_size
from birnn.models.bag import BagOfNgrams
from birnn.models.base import Example, Loss, Model
from birnn.models.encoder import Encoder
from birnn.models.files import Header
from birnn.models.language_model import LanguageModel, check_language_model
from birnn.nn.core import Array, Rng
from birnn.text.batches import Batch, group_by_length, pad
from birnn.text.labelled import MAX_WORDS, Labelled, class_names, labelled_list
from birnn.text.spelling import PieceTokenizer
from birnn.text.vocabulary import Ids, Sentence, Vocabulary

LINEAR_WEIGHT = 8.0  # el mejor en la validación de MASSIVE, donde de 5 a 12 da casi igual


@dataclass(frozen=True, kw_only=True)
class ClassifierArchitecture(StackedArchitecture):
    """Los argumentos de un `Classifier`."""

    linear_weight: float

    def __post_init__(self) -> None:
        super().__post_init__()
        check_number("linear_weight", self.linear_weight, ends="[)")

    def size(self, N: int) -> int:
        """Cuántos parámetros tienen los embeddings de N tokens y las celdas."""
        d = int(self.embedding_dim)
        return d * N + self.cells_size(d, self.hidden_dim)


class Classifier(Model):
    """Una red que pone una etiqueta a un texto: softmax(W [máximo; media] + c).

    El máximo y la media son los de [h→_t; h←_t] sobre todas las posiciones. Al predecir se
    suman a sus puntuaciones las de un modelo lineal, que se equivoca en otros textos.

    Args:
        examples: los pares (texto, etiqueta) de entrenamiento. Con ellos se ajusta ya el modelo
            lineal; los pesos de la red se aprenden después, con `train_classifier`.
        pretrained: un modelo de lenguaje del que copia el vocabulario, la celda, los tamaños y
            los pesos. Sin él, aprende sus piezas de los textos y parte de pesos al azar.
        linear_weight: por cuánto se multiplican las puntuaciones de la SVM sobre TF-IDF. Con 0,
            decide la red sola. Por omisión es 8, y sube hasta 32 si la red parte de cero con
            menos de 1200 textos, porque entonces se equivoca mucho y con mucha seguridad.
        cell: "elman", "gru" o "lstm".
        embedding_dim: d, el tamaño de un embedding.
        hidden_dim: m, el tamaño del estado de cada dirección.
        layers: cuántas celdas se apilan dentro de cada dirección.
        dropout: la fracción de los embeddings y del resumen que se anula al entrenar.
        dtype: "float32", o "float64" para comprobar gradientes.
        seed: la semilla de los pesos iniciales.
    """

    kind = "classifier"
    title = "un clasificador"
    architecture_type = ClassifierArchitecture
    architecture: ClassifierArchitecture
    transferred = False  # si se acaba de crear con `pretrained`

    def __init__(
        self,
        examples: Iterable[Labelled],
        *,
        pretrained: LanguageModel | None = None,
        linear_weight: float | None = None,
        cell: str = "lstm",
        embedding_dim: int = 128,
        hidden_dim: int = 128,
        layers: int = 1,
        dropout: float = 0.4,
        dtype: str = "float32",
        seed: int = 0,
    ) -> None:
        check_integer("seed", seed, 0)
        texts, labels = zip(*labelled_list(examples), strict=True)
        self.transferred = pretrained is not None
        if linear_weight is None:
            scarcity = 1 if self.transferred else min(4, max(1, 1200 / len(texts)))
            linear_weight = LINEAR_WEIGHT * scarcity
        self.labels = class_names(labels)
        if pretrained is None:
            self.vocabulary = Vocabulary.build(texts, max_size=4000, tokenizer=PieceTokenizer())
        else:
            check_language_model(pretrained, "pretrained")
            self.vocabulary = pretrained.vocabulary
            cell = pretrained.architecture.cell
            embedding_dim = pretrained.architecture.embedding_dim
            hidden_dim = pretrained.architecture.hidden_dim
            layers = pretrained.architecture.layers
        self.architecture = ClassifierArchitecture(
            cell=cell,
            embedding_dim=embedding_dim,
            hidden_dim=hidden_dim,
            layers=layers,
            dropout=dropout,
            linear_weight=linear_weight,
            dtype=dtype,
        )
        indices = [self.labels.index(label) for label in labels]
        bag = BagOfNgrams.fit(self._words(texts), indices) if linear_weight else None
        self.bag = bag
        self.build(self.describe(), self.architecture, seed)
        self.bag, self.frozen = bag, {"linear": bag}
        if pretrained is not None:
            self.copy_weights(pretrained)

    def describe(self) -> Header:
        ngrams = self.bag.features if self.bag else []
        return {
            "vocabulary": self.vocabulary.to_json(),
            "labels": self.labels,
            "ngrams": ngrams,
        }

    def build(
        self, description: Header, architecture: ClassifierArchitecture, seed: int
    ) -> None:
        self.vocabulary = Vocabulary.from_json(description["vocabulary"])
        self.labels, ngrams = tuple(description["labels"]), description["ngrams"]
        a, N, rng = architecture, len(self.vocabulary), np.random.default_rng(seed)
        check_size(a.size(N))
        embedding = nn.Embedding.random(N, a.embedding_dim, 0.1, rng, a.dtype)
        embedding.C.used = np.zeros(N, dtype=bool)  # un lote toca muy pocas columnas
        self.encoder = Encoder.towers(a, embedding, a.embedding_dim, rng, layers=a.layers)
        output = nn.Linear.random(len(self.labels), 2 * self.encoder.width, rng, a.dtype)
        self.network = nn.Stack(self.encoder, nn.MaxMeanPool(), self.encoder.dropout, output)
        self.bag = BagOfNgrams(ngrams, len(self.labels)) if ngrams else None
        self.parts, self.frozen = {"": self.encoder, "output": output}, {"linear": self.bag}

    def __repr__(self) -> str:
        sizes = f"{len(self.labels)} clases, {self.size} parámetros"
        return f"Classifier({self.architecture.cell}, {sizes})"

    def loss(self, batch: tuple[Batch, Array], rng: Rng | None = None) -> Loss:
        """La suma de -log p(etiqueta) según la red; `backward()` acumula su gradiente."""
        texts, labels = batch
        z, backward = self.network(texts.ids, texts.mask, rng)
        loss, dz = nn.cross_entropy(z, labels)
        return {"labels": loss}, lambda: backward(dz)

    def examples(self, data: Iterable[Labelled], validation: bool = False) -> list[Example]:
        """Los índices de cada texto y de su etiqueta. En validación, una nueva es un fallo."""
        texts, labels = zip(*labelled_list(data), strict=True)
        index = {label: i for i, label in enumerate(self.labels)}
        if not validation and (new := sorted(set(labels) - set(index))):
            raise ValueError(f"El clasificador se creó sin estas etiquetas: {', '.join(new)}.")
        encoded = map(self.vocabulary.encode, self._words(texts))
        return [(x, np.array([index.get(y, -1)])) for x, y in zip(encoded, labels, strict=True)]

    def held_out(self, data: Iterable[Labelled]) -> list[Example]:
        return self.examples(data, validation=True)

    def collate(self, examples: Sequence[Example]) -> tuple[Batch, Array]:
        texts, labels = zip(*examples, strict=True)
        return pad(texts), np.concatenate(labels)

    def length(self, example: Example) -> int:
        return len(example[0])

    def targets(self, example: Example) -> int:
        return 1

    def validation_loss(self, examples: Sequence[Example]) -> float:
        """La fracción de textos mal clasificados."""
        texts, labels = zip(*examples, strict=True)
        z = self._scores([self.vocabulary.decode_words(ids[1:-1]) for ids in texts], texts)
        return float((z.argmax(axis=1) != np.concatenate(labels)).mean())

    def report(self, loss: float, validation: bool = False) -> str:
        return f"exactitud {100 * (1 - loss):.2f} %" if validation else super().report(loss)

    def _words(self, texts: Iterable[Sentence]) -> list[list[str]]:
        if isinstance(texts, str):
            raise TypeError("Se esperaba una lista de textos. Para uno solo, escribe [texto].")
        tokenized = [self.vocabulary.tokenize(text) for text in texts]
        for number, words in enumerate(tokenized, 1):
            if len(words) > MAX_WORDS or sum(map(len, words)) > 10 * MAX_WORDS:
                raise ValueError(
                    f"El texto {number} pasa del límite de {MAX_WORDS} tokens o de "
                    f"{10 * MAX_WORDS} letras. Acórtalo."
                )
        return tokenized

    def _scores(self, words: Sequence[Sequence[str]], encoded: Sequence[Ids]) -> Array:
        z = np.empty((len(words), len(self.labels)))
        for group in group_by_length([len(ids) for ids in encoded], 2048):
            batch = pad([encoded[i] for i in group])
            z[group] = self.network(batch.ids, batch.mask)[0]
        return (
            z + self.architecture.linear_weight * self.bag(words) if self.bag and words else z
        )

    def log_probabilities(self, texts: Iterable[Sentence]) -> Array:
        """log p de cada una de `labels`, con una fila por texto."""
        words = self._words(texts)
        return nn.log_softmax(self._scores(words, [self.vocabulary.encode(w) for w in words]))

    def predict(self, texts: Iterable[Sentence]) -> list[str]:
        """La etiqueta más probable de cada texto."""
        return [self.labels[i] for i in self.log_probabilities(texts).argmax(axis=1)]

    def explain(self, text: Sentence) -> list[tuple[str, float]]:
        """Cada palabra, y cuánto baja sin ella el log p/(1 - p) de la etiqueta elegida."""
        (words,) = self._words([text])
        if len(words) > 500:  # el costo crece con el cuadrado
            raise ValueError(
                f"Solo se explican textos de hasta 500 tokens, no de {len(words)}."
            )
        without = [words[:t] + words[t + 1 :] for t in range(len(words))]
        log_p = self.log_probabilities([words, *without])
        chosen = log_p[0].argmax()
        odds = log_p[:, chosen] - np.logaddexp.reduce(np.delete(log_p, chosen, axis=1), axis=1)
        return list(zip(words, (odds[0] - odds[1:]).tolist(), strict=True))
