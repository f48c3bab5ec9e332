"""BERT multilingüe, en los mismos huecos que scripts/experiments/rereading.py.

El método y las cifras están en docs/resultados.md. Necesita torch y transformers.
"""

import argparse
import runpy
from pathlib import Path

import numpy as np

BERT = "google-bert/bert-base-multilingual-cased"
EXPERIMENT = runpy.run_path(str(Path(__file__).parents[1] / "scripts/experiments/rereading.py"))
Gap = tuple[str, str, str]


def bert(gaps: list[Gap]) -> list[str]:
    """Su mejor token para una máscara. Como `general`, falla si la palabra tiene varios."""
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModelForMaskedLM.from_pretrained(BERT).eval()
    texts = [before + tokenizer.mask_token + after for before, _, after in gaps]
    order = sorted(range(len(texts)), key=lambda i: len(texts[i]))
    answers = [""] * len(texts)
    for start in range(0, len(order), 32):
        group = order[start : start + 32]
        batch = tokenizer([texts[i] for i in group], padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = model.bert(**batch).last_hidden_state
            best = model.cls(states[batch["input_ids"] == tokenizer.mask_token_id]).argmax(-1)
        for i, token in zip(group, tokenizer.convert_ids_to_tokens(best.tolist()), strict=True):
            answers[i] = token
    return answers


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="la carpeta de datos")
    chosen = EXPERIMENT["draw_gaps"](parser.parse_args().data / "noticias-mx/test.txt")
    pairs = zip(bert(chosen), chosen, strict=True)
    hits = np.array([answer.lower() == word.lower() for answer, (_, word, _) in pairs])
    print(f"{100 * hits.mean():.1f} % ± {200 * hits.std() / np.sqrt(len(hits)):.1f}")
