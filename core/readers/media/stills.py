"""Pictures out of a video."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import av
from av.container import InputContainer
from PIL import Image, ImageDraw

from core.durable import UNFINISHED, put_in_place
from core.readers.media import containers
from core.readers.types import UnreadableError

LARGEST = (1600, 1600)
QUALITY = 85
WEB_CODECS = {"vp8", "vp9", "av1", "opus", "vorbis"}


def make_seekable(path: str) -> None:
    """A browser writes WebM as it records, with no length or index, and so cannot itself jump about in it."""
    with containers.opened(path) as source:
        if not containers.has_moving_pictures(source):
            raise UnreadableError("This recording has no picture. Add it under Files instead, where it is transcribed.")
        streams = [*source.streams.video[:1], *source.streams.audio[:1]]
        if not {stream.codec_context.codec.canonical_name for stream in streams} <= WEB_CODECS:
            return
        with av.open(indexed := path + UNFINISHED, "w", format="webm") as target:
            copies = {stream.index: target.add_stream_from_template(stream) for stream in streams}
            for packet in source.demux(streams):
                if packet.dts is not None:
                    packet.stream = copies[packet.stream.index]
                    target.mux(packet)
    put_in_place(Path(indexed), Path(path))


def pictures_at(video: InputContainer, moments: Iterable[float]) -> Iterator[Image.Image]:
    """For rising moments. A screen that stands still is recorded as no frames at all, so each is the last before."""
    frames, shown, coming, picture = None, None, None, None
    for moment in moments:
        if frames is None:
            video.seek(int(moment * av.time_base))
            frames = video.decode(video=0)
            coming = next(frames, None)
        while coming and (shown is None or coming.time <= moment):
            shown, coming, picture = coming, next(frames, None), None
        if shown is None:
            raise UnreadableError("The recording is damaged: no picture could be taken from it.")
        if picture is None:
            picture = shown.to_image().rotate(shown.rotation, expand=True)
            picture.thumbnail(LARGEST)
        yield picture


def screenshots(path: str, wanted: list[tuple[float, str]]) -> None:
    """Each is a moment, and the file to write."""
    wanted = sorted(wanted)
    with containers.opened(path) as video:
        for picture, (_, target) in zip(pictures_at(video, [moment for moment, _ in wanted]), wanted, strict=True):
            picture.save(target, "JPEG", quality=QUALITY)


def black_out(source: str, target: str, boxes: list[list[float]]) -> None:
    """A box is its left, top, width and height, as fractions of the picture."""
    with Image.open(source) as picture:
        across, down = picture.size
        for left, top, width, height in boxes:
            corners = (left * across - 1, top * down - 1, (left + width) * across + 1, (top + height) * down + 1)
            ImageDraw.Draw(picture).rectangle(corners, fill="black")
        picture.save(target, "JPEG", quality=QUALITY)
