"""Reads Qt's compiled translations (.qm)."""
import struct
from pathlib import Path

MESSAGES_BLOCK = 0x69
END, TRANSLATION, SOURCE, COMMENT = 1, 3, 6, 8


def read_messages(file: Path) -> dict[tuple[str, str], str]:
    """The translations, by their English text and the comment that tells its meanings apart."""
    raw = file.read_bytes()
    at = 16
    while at < len(raw) and raw[at] != MESSAGES_BLOCK:
        at += 5 + struct.unpack_from(">I", raw, at + 1)[0]
    if at >= len(raw):
        return {}
    end = at + 5 + struct.unpack_from(">I", raw, at + 1)[0]
    at += 5
    messages = {}
    fields: dict[int, bytes] = {}
    while at < end:
        if raw[at] == END:
            key = fields.get(SOURCE, b"").decode(), fields.get(COMMENT, b"").decode()
            messages[key] = fields.get(TRANSLATION, b"").decode("utf-16-be")
            fields = {}
            at += 1
        else:
            size = max(struct.unpack_from(">i", raw, at + 1)[0], 0)
            fields[raw[at]] = raw[at + 5:at + 5 + size]
            at += 5 + size
    return messages
