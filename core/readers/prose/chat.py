"""Slack's exports: a file of messages for each channel and day, and one list of the members for all of them."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from core.readers.decoding import decode
from core.readers.inline import linked, struck
from core.readers.json_text import load_json
from core.readers.prose.outline import Outline
from core.readers.types import Attachment, Limits, Reading, UnreadableError

Message = dict[str, Any]

_REFERENCE = re.compile(r"<([@#!]|(?=\w+:))([^<>|\s]+)(?:\|([^<>]*))?>")
_MENTION = re.compile(r"<([@#])(\w+)\|?>")
_STRUCK = re.compile(r"(?<![^\s(])~([^\s~](?:[^~\n]*[^\s~])?)~(?![\w/])")
_LISTS = {"users.json", "org_users.json", "channels.json", "groups.json"}


def is_chat(opening: str) -> bool:
    marks = (r"\A\s*\[\s*\{", r'"type":\s*"message"', r'"ts":\s*"\d{9,10}\.\d+"')
    return all(re.search(mark, opening) for mark in marks)


def read_chat(reading: Reading, data: bytes, limits: Limits) -> None:
    messages, outline = _records(data), Outline(reading.blocks)
    names = {each["user"]: name for each in messages if each.get("user") and (name := _sender(each))}
    for number, message in enumerate(messages, 1):
        sender = _sender(message) or names.get(message.get("user")) or message.get("user", "")
        text = _plain("\n".join(filter(None, _said(message))), names)
        if text.strip() and message.get("subtype") not in ("channel_join", "channel_leave"):
            outline.add("paragraph", f"{sender}: {text}" if sender else text, f"message {number}", author=sender)
    times = [float(each["ts"]) for each in messages if "ts" in each]
    reading.dated = datetime.fromtimestamp(max(times), UTC).date() if times else None
    if any(each["user"] not in names for each in messages if each.get("user")):
        reading.notes.append("Some people are known only by an id. Add the export as one zip, with its users.json.")


def with_names(files: list[Attachment]) -> list[Attachment]:
    """Each file is read by itself, so the names in an export's lists are written into its messages, as Slack would."""
    names: dict[str, str] = {}
    for name, data in files:
        if PurePosixPath(name).name in _LISTS:
            with suppress(ValueError, UnreadableError):
                names |= {str(each["id"]): _name(each) for each in _records(data) if "id" in each and _name(each)}
    return [_named(file, names) if names and is_chat(file.data[:65536].decode("latin-1")) else file for file in files]


def _named(file: Attachment, names: dict[str, str]) -> Attachment:
    def mention(found: re.Match[str]) -> str:
        return f"<{found[1]}{found[2]}|{names[found[2]]}>" if found[2] in names else found[0]

    try:
        messages = _records(file.data)
    except (ValueError, UnreadableError):
        return file  # Its own reading will say what is wrong with it.
    for message in messages:
        message["text"] = _MENTION.sub(mention, str(message.get("text") or ""))
        if name := names.get(str(message.get("user"))):
            message.setdefault("user_profile", {"real_name": name})
    return Attachment(file.name, json.dumps(messages, indent=4).encode())


def _records(data: bytes) -> list[Message]:
    loaded = load_json(decode(data))
    return [each for each in loaded if isinstance(each, dict)] if isinstance(loaded, list) else []


def _name(member: Message) -> str:
    profile = member["profile"] if isinstance(member.get("profile"), dict) else {}
    return str(member.get("real_name") or profile.get("real_name") or member.get("name") or "")


def _sender(message: Message) -> str:
    return _name(message.get("user_profile") or message.get("bot_profile") or {}) or message.get("username", "")


def _said(message: Message) -> Iterator[str]:
    yield message.get("text", "")
    for card in message.get("attachments") or []:
        yield from (card.get("pretext"), card.get("title"), card.get("text") or card.get("fallback"))
        yield from (f"{field.get('title', '')}: {field.get('value', '')}" for field in card.get("fields") or [])
    yield from (f"Shared the file {file['name']}." for file in message.get("files") or [] if file.get("name"))


def _plain(text: str, names: dict[str, str]) -> str:
    def shown(found: re.Match[str]) -> str:
        sign, target, label = found.groups("")
        if not sign:
            return linked(label, target) if label else target
        return {"@": "", "#": "#", "!": "@"}[sign] + (label.lstrip("@") or names.get(target, target))

    return html.unescape(_STRUCK.sub(lambda found: struck(found[1]), _REFERENCE.sub(shown, text)))
