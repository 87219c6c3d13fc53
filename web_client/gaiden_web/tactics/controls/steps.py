"""Which way a dragged hero steps to follow a pointer."""

import math

STEP_AT = 0.58  # Tiles from the middle of the hero's own. Past the edge, so that a resting finger is steady.
_SLIP_AT = 0.3


def steps_towards(across: float, down: float, flick: bool) -> list[tuple[int, int]]:
    """The steps to try for a pointer this far off, best first. Each ends nearer to it, so following stops."""
    east, south = int(math.copysign(1, across)), int(math.copysign(1, down))
    steps = [(east, 0)] * (abs(across) > STEP_AT) + [(0, south)] * (abs(down) > STEP_AT)
    if abs(down) > abs(across):
        steps.reverse()
    if steps and flick and min(abs(across), abs(down)) > _SLIP_AT and abs(across) + abs(down) > 1.01:
        steps.insert(0, (east, south))
    return steps
