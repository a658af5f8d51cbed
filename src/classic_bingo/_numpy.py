"""NumPy, or an error that says how to get it."""

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError(
        'Simulation, and odds for several cards, need NumPy: install "classic-bingo[odds]".'
    ) from error

__all__ = ["NDArray", "np"]
