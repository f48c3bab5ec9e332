"""Entrenar un traductor, y contar sus aciertos."""

from collections.abc import Iterable
from typing import Any

from birnn.checks import warn
from birnn.models.piece_translator import PieceTranslator
from birnn.models.translator import Pair, Translator, pair_list
from birnn.text.cleaning import normalize
from birnn.text.vocabulary import Vocabulary
from birnn.training.fit import fit
from birnn.training.progress import History
from birnn.training.settings import Settings


def oriented(translator: Translator, pairs: Iterable[Pair]) -> list[Pair]:
    """Los pares, vueltos si el traductor conoce muchas más palabras leyéndolos al revés."""
    pairs = pair_list(pairs)

    def known(vocabulary: Vocabulary, side: int) -> int:
        lexicon = vocabulary.lexicon
        words = (word for pair in pairs[:500] for word in vocabulary.tokenize(pair[side]))
        return sum(1 for word in words if word.isalpha() and word in lexicon)

    straight = known(translator.source, 0) + known(translator.target, 1)
    crossed = known(translator.source, 1) + known(translator.target, 0)
    if crossed <= 1.5 * straight:
        return pairs
    warn("Los pares traen primero la lengua a la que traduce el modelo: se leen al revés.")
    return [(second, first) for first, second in pairs]


def evaluate_translator(translator: Translator, pairs: Iterable[Pair]) -> float:
    """La fracción de oraciones cuya traducción es la del par, token por token."""
    pairs = oriented(translator, pairs)
    translations = translator.translate_all(source for source, _ in pairs)
    right = [
        translation.finished and translation.tokens == translator.target.tokenize(target)
        for translation, (_, target) in zip(translations, pairs, strict=True)
    ]
    return sum(right) / len(right)


def translation_scores(
    translator: Translator, pairs: Iterable[Pair], *, width: int | None = None
) -> dict[str, float]:
    """El "bleu" y el "chrf" de sacreBLEU, en minúsculas y de 0 a 100, y las "sentences".

    Se puntúa el texto que da `translate`. Si los pares vienen al revés, se vuelven.
    """
    from sacrebleu.metrics import BLEU, CHRF

    sources, targets = zip(*oriented(translator, pairs), strict=True)
    written = [found.text for found in translator.translate_all(sources, width=width)]
    references = [
        [normalize(t) if isinstance(t, str) else translator.target.join(t) for t in targets]
    ]
    metrics = {"bleu": BLEU(lowercase=True, force=True), "chrf": CHRF(lowercase=True)}
    scores = {name: m.corpus_score(written, references).score for name, m in metrics.items()}
    return scores | {"sentences": len(sources)}


def train_translator(
    translator: Translator,
    pairs: Iterable[Pair],
    validation: Iterable[Pair] | None = None,
    **options: Any,
) -> History:
    """Entrena con Adam, con recorte y con una tasa que baja en línea recta hasta cero.

    El decodificador lee siempre la palabra anterior de la traducción correcta. Los argumentos
    son los de `birnn.train`, con pares (oración, traducción) en lugar de oraciones. Por
    omisión son 12 épocas, lotes de 384 tokens y una tasa de 0.01, como conviene a `grammar`.
    Con un `PieceTranslator`, la tasa es 0.003; el lote, de hasta 1536, y las épocas, 16 o, con
    pocos pares, hasta 60.
    """
    pairs = pair_list(pairs)
    if isinstance(translator, PieceTranslator):
        usual = Settings(
            epochs=max(16, min(60, 200_000 // len(pairs))),
            batch_tokens=min(1536, 128 + len(pairs) // 20),
            learning_rate=0.003,
        )
    else:
        usual = Settings(epochs=12, batch_tokens=384, learning_rate=0.01)
    if validation:
        validation = oriented(translator, validation)
    return fit(translator, pairs, validation, usual, **options)
