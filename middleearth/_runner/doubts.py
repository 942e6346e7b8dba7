"""Which errors may not be the game's fault."""

import os
import re
import sys

from .drawing import doubt, may_be_the_cause

_F_STRING = re.compile(r"""(?i)(?<![\w'"])(f|fr|rf)['"].*\{""")


def doubt_about(error: BaseException, place: str) -> str:
    """Why an error may not be the game's, or else "". The grader knows these sentences."""
    if type(error) is SyntaxError and sys.version_info < (3, 12):
        place = f"line {error.lineno} of {os.path.basename(error.filename or '')}"
        if str(error.msg).startswith("f-string") or _F_STRING.search(error.text or ""):
            return (
                f"The f-string at {place} may need Python 3.12, "
                f"and this is Python 3.{sys.version_info.minor}, so a person must run the game"
            )
    return doubt(place) if may_be_the_cause(error) else ""
