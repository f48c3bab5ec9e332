"""Las órdenes de la voz, con los archivos como los guarda la gente."""

import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

import birnn
from birnn.results.speech import vowels
from birnn.training.speech import compare_texts

TEXT = "por favor ingrese el numero de su casa"
SMALL = "--embedding-dim 8 --hidden-dim 8 --layers 1 --epochs 2"


@pytest.fixture(scope="module")
def sound():
    return birnn.load("voz").say(TEXT)


def error(written, true=TEXT):
    return compare_texts([true], [written]).character_error_rate


def test_what_the_voice_says_the_recognizer_writes(cli):
    assert cli("speech say '¿Cuántos gatos duermen en tu cama?' -o a.wav").code == 0
    (found,) = cli("speech transcribe a.wav --json").json
    assert error(found["text"], "cuantos gatos duermen en tu cama") < 0.4


@pytest.mark.parametrize(
    ("name", "rate", "gains", "subtype"),
    [
        ("a.wav", 44_100, [1, 0.5], "PCM_16"),
        ("a.wav", 48_000, [0, 1], "PCM_24"),
        ("a.WAV", 16_000, [0.02], "PCM_16"),
        ("a.wav", 22_050, [3], "FLOAT"),
        ("a.flac", 44_100, [0.3, 0.3], "PCM_16"),
        ("a.ogg", 44_100, [1], "VORBIS"),
        ("a.ogg", 48_000, [1], "OPUS"),
        ("a.mp3", 44_100, [1], "MPEG_LAYER_III"),
    ],
)
def test_the_format_and_the_volume_hardly_change_the_text(
    cli, sound, name, rate, gains, subtype
):
    soundfile.write(name, soxr.resample(sound, 8000, rate)[:, None] * gains, rate, subtype)
    clean = birnn.load("reconocedor").transcribe(sound)
    assert error(clean) < 0.2
    assert error(cli(f"speech transcribe {name}").out.strip(), clean) < 0.1


def test_silence_gives_no_text(cli):
    hiss = np.random.default_rng(0).normal(0, 0.01, 16_000)
    for name, x in {"a": 0 * hiss, "b": hiss, "c": hiss[:0]}.items():
        soundfile.write(f"{name}.wav", x, 16_000)
    assert cli("speech transcribe a.wav b.wav c.wav --json").json == [{"text": ""}] * 3


def test_figures_sound_like_their_words(cli):
    cli("speech say 'Tiene 21 mensajes, un 5 % más.' -o a.wav")
    cli("speech say 'tiene veintiún mensajes un cinco por ciento más' -o b.wav")
    assert Path("a.wav").read_bytes() == Path("b.wav").read_bytes()


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg"])
def test_say_replaces_its_own_files_and_never_a_recording(cli, sound, name):
    assert [cli(f"speech say {word} -o {name}").code for word in ("hola", "adiós")] == [0, 0]
    with soundfile.SoundFile(name) as said:
        comment = said.comment
    for kept in ("", comment):  # un editor conserva el comentario del archivo que abrió
        with soundfile.SoundFile(name, "w", 8000, 1) as file:
            file.comment = kept or "mi voz"
            file.write(sound)
        before = Path(name).read_bytes()
        assert "se perdería" in cli(f"speech say hola -o {name}").err
        assert Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("transcribe nota.m4a", "está cortado o dañado, o no es un sonido"),
        ("transcribe m", "no es un sonido"),
        ("transcribe largo.flac", "dura 61.0 s, y el límite es de 60"),
        ("transcribe nada.wav", "No existe"),
        ("transcribe largo.flac --model m", "no un reconocedor de voz"),
        ("say 'esto → aquello' -o a.wav", "no sabe leer estos signos: →"),
        ("say 'el número π' -o a.wav", "no conoce estos signos: π"),
        (f"say '{'777, ' * 20}' -o a.wav", "de 1 a 400 letras"),
        ("say '¿?' -o a.wav", "de 1 a 400 letras"),
        (f"say {'a' * 401} -o a.wav", "de 1 a 400 letras"),
        ("say hola -o a.m4a", "debe acabar en .wav"),
        ("say hola -o m", "se perdería"),
    ],
    ids=lambda text: text[:25],
)
def test_bad_input_names_its_cause(cli, line, message):
    Path("nota.m4a").write_bytes(b"\0\0\0\x1cftypM4A \0\0\0\0M4A isommp42" + bytes(500))
    soundfile.write("largo.flac", np.zeros(61 * 8000), 8000)
    result = cli(f"speech {line}")
    assert result.code == 1 and message in result.err and not list(Path().glob("a.*"))


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert "pip install av num2words" in cli("speech say hola -o a.wav").err


def test_bad_rows_and_excel_do_not_change_the_training(cli, caplog):
    Path("d/tomas").mkdir(parents=True)
    for name in ("ai", "eo", "ua"):
        birnn.write_sound(vowels(name), f"d/tomas/{name}.wav")
    birnn.write_sound(np.zeros(4000), "d/mudo.wav")
    Path("d/a.csv").write_text("archivo,texto\ntomas/ai.wav,aí\ntomas/eo.wav,eo\n", "utf-8")
    rows = ["Texto;Archivo", "¡Aí!;tomas\\ai.wav", "x;falta.wav", "x;mudo.wav", ";tomas/ua.wav"]
    rows += [f"{'ua' * 30};tomas/ua.wav", "x;a.csv", "Eo. ; tomas/eo.wav"]
    Path("d/b.csv").write_text("\r\n".join(rows), "utf-8-sig")
    assert [cli(f"speech train d/{n}.csv -o {n} {SMALL}").code for n in "ab"] == [0, 0]
    assert Path("a").read_bytes() == Path("b").read_bytes()
    causes = ["3. No existe", "4. En «mudo", "5. Le falta", "6. El texto es demasiado", "7. «d"]
    assert all(f"la línea {cause}" in caplog.text for cause in causes)
    found = cli("speech evaluate d/b.csv --model a --json").json
    assert list(found) == ["character_error_rate", "word_error_rate", "utterances"]
    assert found["utterances"] == 2

    Path("c.csv").write_text("archivo,texto\nfalta.wav,x\n", "utf-8")
    assert "No sirve ninguna fila" in cli("speech train c.csv -o c").err
