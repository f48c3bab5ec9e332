"""`train` y `evaluate`, para cualquier modelo: cada clase tiene una receta y unas medidas."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from birnn.models.base import Model
from birnn.models.classifier import Classifier
from birnn.models.language_model import LanguageModel
from birnn.models.recognizer import Recognizer
from birnn.models.skipgram import SkipGram
from birnn.models.tagger import Tagger
from birnn.models.translator import Translator
from birnn.models.voice import Voice
from birnn.scoring import evaluate_language_model
from birnn.training.classification import evaluate_classifier, train_classifier
from birnn.training.fit import fit
from birnn.training.language import train_language_model
from birnn.training.progress import History
from birnn.training.settings import Settings, default_sizes
from birnn.training.skipgram import train_skipgram
from birnn.training.speech import evaluate_recognizer, train_aligned_voice, train_recognizer
from birnn.training.tagging import evaluate_tagger, train_tagger
from birnn.training.translation import train_translator, translation_scores

T = TypeVar("T")


def _train_any(
    model: Model, data: Iterable[Any], validation: Iterable[Any] | None, **options: Any
) -> History:
    """La receta de un modelo que no tiene una propia."""
    data = list(data)
    tokens = sum(map(model.length, model.examples(data)))
    epochs, batch_tokens = default_sizes(tokens, options.get("batch_tokens"), None, 20)
    usual = Settings(epochs, batch_tokens, learning_rate=0.006, patience=3)
    return fit(model, data, validation, usual, **options)


RECIPES: dict[type, Callable[..., History]] = {
    LanguageModel: train_language_model,
    Tagger: train_tagger,
    Classifier: train_classifier,
    Translator: train_translator,
    Recognizer: train_recognizer,
    Voice: train_aligned_voice,
    SkipGram: train_skipgram,
    Model: _train_any,
}
MEASURES: dict[type, Callable[..., Any]] = {
    LanguageModel: evaluate_language_model,
    Tagger: evaluate_tagger,
    Classifier: evaluate_classifier,
    Translator: translation_scores,
    Recognizer: evaluate_recognizer,
}


def _entry(table: Mapping[type, T], model: object) -> T | None:
    """Lo que la tabla dice de la clase del modelo o, si no, de la antecesora más cercana."""
    return next((table[kind] for kind in type(model).__mro__ if kind in table), None)


def train(
    model: Model,
    sentences: Iterable[Any],
    validation: Iterable[Any] | None = None,
    **options: Any,
) -> History:
    """Entrena un modelo (si es de lenguaje, sus tres vistas) y le deja su mejor época.

    Los valores por omisión que siguen son los de un modelo de lenguaje. Otra clase de modelo
    usa los de su receta: con un `Classifier`, `train` es lo mismo que `train_classifier`.

    Args:
        model: el modelo, que se modifica.
        sentences: las oraciones de entrenamiento, como textos o listas de tokens, o los
            documentos, como objetos `Passage`; para otra clase de modelo, sus ejemplos.
        validation: oraciones apartadas. La mejor época es la de menor perplejidad en ellas;
            sin validación, la última.

    Keyword Args:
        epochs: cuántas veces se recorre el corpus. Por omisión, de 3 a 20, menos cuanto
            mayores sean él y su vocabulario; en uno diminuto, las que den 200 pasos.
        batch_tokens: el tamaño de un lote. Por omisión 512, o 128 con menos de 20 000 tokens.
        learning_rate: la tasa de aprendizaje inicial, 0.006 por omisión.
        schedule: "linear", por omisión, la baja en línea recta hasta cero; "constant" la
            mantiene.
        optimizer: "adam", por omisión, o "sgd".
        weight_decay: en cada paso, las matrices se multiplican por 1 - tasa × weight_decay.
            Por omisión es 0.1.
        clip: la norma máxima del gradiente, 1 por omisión, o `None` para no recortarlo.
        patience: tras tantas épocas sin mejorar en validación, vuelve a la mejor, baja la tasa
            hasta cero en una cuarta parte de las que lleva y se detiene. Con "constant" se
            detiene en el acto; con `None`, nunca. Por omisión es 3.
        seed: la semilla del orden de los lotes y del dropout, 0 por omisión.
        progress: si se muestra una barra de progreso, en stderr. Por omisión, sí.
        checkpoint: un archivo donde guardar el estado tras cada época y cada minuto.
        resume: si se continúa desde `checkpoint`. El corpus debe ser el mismo; el
            vocabulario, los pesos y los ajustes que no des se toman del archivo.
        on_epoch: una función que recibe el historial al acabar cada época.
        samples: con cuántos tokens compite cada objetivo en la softmax muestreada, o 0 para
            usarlos todos. Por omisión, 1280 con más de 8000 piezas, y si no, 0. La validación
            es siempre exacta; `train_loss`, la de la muestra, que es menor.

    Raises:
        FloatingPointError: si la pérdida deja de ser finita.
    """
    recipe = _entry(RECIPES, model)
    if recipe is None:
        raise ValueError(f"Solo se entrenan redes (birnn.Model), no un {type(model).__name__}.")
    return recipe(model, sentences, validation, **options)


def evaluate(model: Model, sentences: Iterable[Any], **options: Any) -> Any:
    """Las medidas de un modelo sobre unos datos.

    De un modelo de lenguaje da una `Evaluation`: perplejidad, bits por carácter,
    pseudoperplejidad y acierto en huecos. De los demás, lo mismo que `evaluate_tagger`,
    `evaluate_classifier`, `translation_scores` o `evaluate_recognizer`.
    """
    measures = _entry(MEASURES, model)
    if measures is None:
        raise ValueError(
            f"evaluate no tiene medidas para un {type(model).__name__}. Unos n-gramas se miden "
            "con perplexity o con bits_per_character."
        )
    return measures(model, sentences, **options)
