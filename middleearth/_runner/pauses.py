"""Telling a pause, such as input("Press Enter"), from a question."""

import dis
from functools import lru_cache
from types import CodeType, FrameType


def is_pause(caller: FrameType, folder: str) -> bool:
    """Whether this is code in the folder, which will not use the line that it is reading."""
    fate = _fate_of_result(caller.f_code, caller.f_lasti)
    if fate == "returned" and caller.f_back:
        return is_pause(caller.f_back, folder)
    return fate == "dropped" and caller.f_code.co_filename.startswith(folder)


@lru_cache
def _fate_of_result(code: CodeType, offset: int) -> str:
    """What the bytecode does with the result of a call: "dropped", "returned" or "used"."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    if any(step.opname == "PRECALL" and step.offset == offset for step in steps):
        offset = next(step.offset for step in steps if step.offset > offset)  # Only in Python 3.11.
    after = next(step for step in steps if step.offset > offset)
    if after.opname == "STORE_FAST":  # As in `key = input()`, if nothing reads `key`.
        reads = [step.argval for step in steps if "LOAD_FAST" in step.opname]
        pairs = [name for read in reads if isinstance(read, tuple) for name in read]
        return "used" if after.argval in reads + pairs else "dropped"
    return {"POP_TOP": "dropped", "RETURN_VALUE": "returned"}.get(after.opname, "used")
