"""Scans, speech and screen recordings."""

import io
import subprocess
import wave

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

RATE = 22_050  # That of espeak-ng.


def page(*lines, size=(1000, 420), paper="white"):
    picture = Image.new("RGB", size, paper)
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((50, 50 + 46 * number), line, "black", ImageFont.load_default(32))
    return picture


def saved(first, kind, *more, **options):
    first.save(out := io.BytesIO(), kind, **({"save_all": True, "append_images": more} if more else {}), **options)
    return out.getvalue()


def samples(*parts):
    """A part is a sentence to say, or so many seconds of silence."""

    def said(sentence):
        command = ["espeak-ng", "-v", "en-us", "-s", "145", "--stdout", sentence]
        return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout[44:], np.int16)

    return np.concatenate([said(p) if isinstance(p, str) else np.zeros(int(p * RATE), np.int16) for p in parts])


def speech(*parts):
    with wave.open(out := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(samples(*parts).tobytes())
    return out.getvalue()


def video(pictures, sound, *, kind="webm"):
    """One picture for each second."""
    codecs = {"webm": ("libvpx", "libopus"), "mp4": ("mpeg4", "aac")}[kind]
    with av.open(out := io.BytesIO(), "w", format=kind) as file:
        seen = file.add_stream(codecs[0], 1, width=pictures[0].width, height=pictures[0].height)
        heard = file.add_stream(codecs[1], 48_000, layout="mono")
        for second, picture in enumerate(pictures):
            frame = av.VideoFrame.from_image(picture)
            frame.pts = second
            file.mux(seen.encode(frame))
        frame = av.AudioFrame.from_ndarray(sound[None], "s16", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        file.mux([*seen.encode(), *heard.encode(frame), *heard.encode()])
    return out.getvalue()
