"""Un archivo da el sonido entero o un mensaje cierto, lo haya escrito quien lo haya escrito."""

import io

import av
import numpy as np
import pytest
import soundfile
import soxr

import birnn
from birnn.audio.spectra import compress, mel_energy
from birnn.results.speech import vowels

# El silencio engaña a quien estima la duración de un MP3 por su comienzo.
SOUND = np.pad(0.5 * vowels("aeiou" * 2), (4000, 800)).astype(np.float32)


class Pipe(io.BytesIO):
    """Quien escribe aquí no puede volver atrás para apuntar la duración."""

    def seekable(self):
        return False


def ffmpeg(container, codec, file=io.BytesIO, sound=SOUND, **options):
    data = file()
    with av.open(data, "w", container) as output:
        stream = output.add_stream(codec, rate=48_000, layout="mono", options=options)
        frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
        frame.rate, frame.pts = 8000, 0
        output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
    return data.getvalue()


def libsndfile(container, subtype=None, gains=(1,), **options):
    data = io.BytesIO()
    channels = soxr.resample(SOUND, 8000, 48_000)[:, None] * gains
    soundfile.write(data, channels, 48_000, subtype, format=container, **options)
    return data.getvalue()


def wav_of_size(size):
    data, field = libsndfile("wav"), size.to_bytes(4, "little")
    return data[:4] + field + data[8:40] + field + data[44:]


def ogg_without_end_flag():
    data = libsndfile("ogg", "OPUS")
    start = data.rfind(b"OggS")
    page = bytearray(data[start:])
    page[5] &= ~4
    page[22:26], crc = bytes(4), 0
    for byte in page:
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1) ^ (0x104C11DB7 if crc >> 31 else 0)
    page[22:26] = crc.to_bytes(4, "little")
    return data[:start] + page


CLOSED = {
    "wav": lambda: libsndfile("wav"),
    "rf64": lambda: libsndfile("rf64"),
    "aiff": lambda: libsndfile("aiff"),
    "au": lambda: libsndfile("au"),
    "flac": lambda: libsndfile("flac"),
    "vorbis": lambda: libsndfile("ogg"),
    "opus": lambda: libsndfile("ogg", "OPUS"),
    "mp3": lambda: libsndfile("mp3"),
    "flac en ogg": lambda: ffmpeg("ogg", "flac"),
    "m4a": lambda: ffmpeg("ipod", "aac"),
    "webm": lambda: ffmpeg("webm", "libopus"),
}
ODD = {
    "wav de tamaño 0": lambda: wav_of_size(0),
    "wav de sox": lambda: wav_of_size(0x7FFFF000),
    "wav por tubería": lambda: ffmpeg("wav", "pcm_s16le", Pipe),
    "flac por tubería": lambda: ffmpeg("flac", "flac", Pipe),
    "webm por tubería": lambda: ffmpeg("webm", "libopus", Pipe),
    "mp3 por tubería": lambda: ffmpeg("mp3", "libmp3lame", Pipe, flags="+qscale"),
    "mp3 con ID3v1": lambda: libsndfile("mp3") + b"TAG" + b"Canci\xf3n".ljust(125),
    "opus sin marca de final": ogg_without_end_flag,
    "contrafase": lambda: libsndfile("wav", gains=(1, -1)),
    "ocho canales": lambda: libsndfile("wav", gains=(0, 1, -1, 0, 1, -1, 0, 0)),
}


def read(tmp_path, data):
    (tmp_path / "sonido.wav").write_bytes(data)  # cuenta el contenido, no la extensión
    return birnn.read_sound(tmp_path / "sonido.wav")


def assert_is_the_sound(found):
    assert len(found) == pytest.approx(len(SOUND), abs=500)
    spectra = [compress(mel_energy(x[: len(SOUND) - 500])).ravel() for x in (found, SOUND)]
    assert np.corrcoef(*spectra)[0, 1] > 0.9


@pytest.mark.parametrize("name", CLOSED | ODD)
def test_the_whole_sound_is_read(tmp_path, name):
    assert_is_the_sound(read(tmp_path, (CLOSED | ODD)[name]()))


@pytest.mark.parametrize("kept", [0.001, 0.7, 0.95])
@pytest.mark.parametrize("name", [*CLOSED, "flac por tubería"])
def test_a_cut_file_is_called_cut(tmp_path, name, kept):
    data = (CLOSED | ODD)[name]()
    with pytest.raises(ValueError, match="cortado"):
        read(tmp_path, data[: max(30, int(kept * len(data)))])


def test_a_wav_whose_header_stopped_early_is_not_half_read(tmp_path):
    with pytest.raises(ValueError, match="dañado"):
        read(tmp_path, wav_of_size(100_000))


def test_a_long_sound_of_unknown_length_is_refused(tmp_path):
    data = ffmpeg("flac", "flac", Pipe, np.zeros(61 * 8000, np.float32))
    with pytest.raises(ValueError, match="límite de 60 s"):
        read(tmp_path, data)


def test_a_playlist_does_not_open_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    birnn.write_sound(SOUND, "otro.wav")
    with pytest.raises(ValueError, match="no es un sonido"):
        read(tmp_path, b"ffconcat version 1.0\nfile otro.wav\n")


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg"])
def test_what_is_written_opens_here_and_elsewhere(tmp_path, name):
    birnn.write_sound(SOUND, tmp_path / name)
    theirs, rate = soundfile.read(tmp_path / name)
    assert_is_the_sound(soxr.resample(theirs, rate, 8000))
    ours = birnn.read_sound(tmp_path / name)
    assert_is_the_sound(ours)
    if name != "a.ogg":
        assert ours == pytest.approx(SOUND, abs=1e-4)
