"""Opening audio and video with PyAV."""

from collections.abc import Iterator
from contextlib import contextmanager

import av
from av.container import InputContainer

from core.readers.types import UnreadableError

# FFmpeg also opens playlists, which would make it read other files and addresses.
PLAIN_FORMATS = "mov,matroska,mp3,wav,ogg,flac,aac,asf,avi,amr,aiff,caf,mpeg"


@contextmanager
def opened(path: str) -> Iterator[InputContainer]:
    try:
        with av.open(
            path, container_options={"format_whitelist": PLAIN_FORMATS}, metadata_errors="ignore"
        ) as container:
            yield container
    except av.FFmpegError:
        raise UnreadableError("The recording is damaged or incomplete, so it cannot be played.") from None


def seconds_of_sound(container: InputContainer) -> float:
    """By its packets, since a browser's recording states no length."""
    if not container.streams.audio:
        return 0
    packets = container.demux(container.streams.audio[0])
    return max((float(each.pts * each.time_base) for each in packets if each.pts and each.time_base), default=0)


def has_moving_pictures(container: InputContainer) -> bool:
    return any(not stream.disposition & av.stream.Disposition.attached_pic for stream in container.streams.video)
