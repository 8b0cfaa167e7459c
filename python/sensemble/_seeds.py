"""Makes random numbers the same on each run, even where the plugin sets no seed."""

from __future__ import annotations

import os
import random
import sys
from collections.abc import Hashable
from typing import Any


class Seeds:
    """Make one before the plugin is imported."""

    def __init__(self) -> None:
        self.base = 0
        seeded = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seeded(generator, random.getrandbits(64) if a is None else a, version)

        def entropy(size: int) -> bytes:
            return random.randbytes(size)

        # A generator that is given no seed asks these for one. NumPy's do so through `secrets`.
        setattr(random.Random, "seed", seed)  # noqa: B010
        vars(random).update(seed=vars(random)["_inst"].seed, _urandom=entropy)
        os.urandom = entropy
        self.restart(0)

    def follow_plugin(self) -> None:
        """A seed that the plugin has set by now, perhaps from a parameter, decides all others."""
        self.base = random.getrandbits(32)
        if "numpy" in sys.modules:
            self.base ^= int(sys.modules["numpy"].random.randint(1 << 31))

    def restart(self, identity: Hashable) -> None:
        """What is drawn for one instance then does not depend on those before it."""
        seed = (self.base + hash(identity)) % (1 << 32)
        random.seed(seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed)
        if "torch" in sys.modules:
            sys.modules["torch"].default_generator.manual_seed(seed)
