"""Cutting a recording into scenes. Each is encoded anew, so it holds nothing from before or after it."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

import av
from faster_whisper import decode_audio
from PIL import Image, ImageOps

from core.readers.media import containers
from core.readers.media.stills import black_out, pictures_at

FRAMES_A_SECOND, SAMPLES_A_SECOND = 5, 24_000
FOR_SCREENS = {"deadline": "realtime", "cpu-used": "8", "crf": "16", "b": "1500k", "screen-content-mode": "1"}


def cut(path: str, scenes: list[dict[str, Any]]) -> None:
    """What is blacked out might move, so such a scene plays its sound over the still picture."""
    sound = decode_audio(path, SAMPLES_A_SECOND)
    for scene in scenes:
        black_out(scene["draft"], scene["screenshot"], scene["boxes"])
        if not scene["clip"]:
            continue
        start, end = scene["start"], scene["end"]
        moments = [start + n / FRAMES_A_SECOND for n in range(max(1, int((end - start) * FRAMES_A_SECOND)))]
        with containers.opened(path) as video, Image.open(scene["screenshot"]) as still:
            pictures = repeat(still, len(moments)) if scene["boxes"] else pictures_at(video, moments)
            heard = sound[int(start * SAMPLES_A_SECOND) : int(end * SAMPLES_A_SECOND)]
            _write(scene["clip"], (still.width // 2 * 2, still.height // 2 * 2), pictures, heard)


def _write(path: str, size: tuple[int, int], pictures: Iterable[Image.Image], sound: Any) -> None:
    with av.open(path, "w", format="webm") as clip:
        video: Any = clip.add_stream("libvpx", FRAMES_A_SECOND, FOR_SCREENS, width=size[0], height=size[1])
        audio: Any = clip.add_stream("libopus", SAMPLES_A_SECOND, layout="mono", bit_rate=32_000)
        if len(sound):
            samples = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
            samples.sample_rate, samples.pts = SAMPLES_A_SECOND, 0
            clip.mux([*audio.encode(samples), *audio.encode()])
        last = None
        for number, picture in enumerate(pictures):
            if picture is not last:  # A window can be resized while it is recorded.
                frame = av.VideoFrame.from_image(ImageOps.pad(picture, size)).reformat(format="yuv420p")
            frame.pts, last = number, picture
            clip.mux(video.encode(frame))
        clip.mux(video.encode())
