"""How a command writes a file."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from gaiden_platform.settings import BadInput


@contextmanager
def whole_file(file: Path, *, precious: bool = False) -> Iterator[IO[bytes]]:
    """What is written takes the file's place, and its permissions, only once it is whole and on disk.

    A `precious` one replaces nothing, and only its owner can read it.
    """
    if precious and os.path.lexists(file):
        raise BadInput(f"{file} exists: choose a new name")
    target = Path(os.path.realpath(file))
    if not target.parent.is_dir() or (file.exists() and not file.is_file()):
        raise BadInput(f"{file}: expected a file's name, in a folder that exists")
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if precious else 0o666)) as out:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
