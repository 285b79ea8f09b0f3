"""One job of scripts/peers, written as that peer's best user would. It prints its time as JSON."""

import json
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Job = Callable[[], list[float]]

# A batch of dice stays in the processor's cache.
BATCH = 1 << 16
BATCHES = 150


def table() -> Job:
    from icepool import d10

    def run() -> list[float]:
        # Nothing above the highest TN matters, so the die is cut off there.
        die = d10.explode(depth=4).clip(max_outcome=50)
        pools = (die.highest(r, k) for r in range(1, 11) for k in range(1, r + 1))
        return [float(pool.probability(">=", tn)) for pool in pools for tn in range(5, 51, 5)]

    return run


def large_pool() -> Job:
    from icepool import d10

    def run() -> list[float]:
        pool = d10.highest(100, 30)
        return [float(pool.mean()), pool.sd()]

    return run


def sampled(batch: Callable[[NDArray[np.int64]], None], tn: int) -> Job:
    def run() -> list[float]:
        counts = np.zeros(1024, np.int64)
        for _ in range(BATCHES):
            batch(counts)
        return [float(counts[tn:].sum() / counts.sum()), float(counts.sum())]

    # Numba compiles on the first call, which is not timed.
    batch(np.zeros(1024, np.int64))
    return run


def with_numpy(rolled: int, kept: int, tn: int) -> Job:
    rng = np.random.Generator(np.random.SFC64(1))

    def batch(counts: NDArray[np.int64]) -> None:
        dice = rng.integers(1, 11, rolled * BATCH, np.uint16)
        exploding = np.flatnonzero(dice == 10)
        while exploding.size:
            faces = rng.integers(1, 11, exploding.size, np.uint16)
            dice[exploding] += faces
            exploding = exploding[faces == 10]
        # Passes of minimum and maximum over whole rows beat sorting each short pool.
        rows = list(dice.reshape(rolled, BATCH))
        for _ in range(rolled - kept):
            lowest = rows.pop()
            for place, row in enumerate(rows):
                rows[place], lowest = np.maximum(row, lowest), np.minimum(row, lowest)
        counts += np.bincount(sum(rows[1:], rows[0]), minlength=counts.size)

    return sampled(batch, tn)


def with_numba(rolled: int, kept: int, tn: int) -> Job:
    from numba import njit

    rng = np.random.Generator(np.random.SFC64(1))
    first = rolled * BATCH

    def count(faces: NDArray[np.uint16], counts: NDArray[np.int64]) -> None:
        # The faces after the first ones serve the explosions. Listing the tens first needs no branch.
        tens, found = np.empty(first, np.int32), 0
        for die in range(first):
            tens[found] = die
            found += faces[die] == 10
        spare = first
        for die in tens[:found]:
            faces[die] += faces[spare]
            spare += 1
            while faces[spare - 1] == 10:
                faces[die] += faces[spare]
                spare += 1
        rows = faces[:first].reshape(rolled, BATCH)
        for dropped in range(rolled - kept):
            lowest = rows[dropped]
            for other in range(dropped + 1, rolled):
                row = rows[other]
                for trial in range(BATCH):
                    a, b = lowest[trial], row[trial]
                    lowest[trial], row[trial] = min(a, b), max(a, b)
        for trial in range(BATCH):
            total = 0
            for other in range(rolled - kept, rolled):
                total += rows[other, trial]
            counts[total] += 1

    compiled = njit(count)
    # A ninth more faces are needed on average, and an eighth is many deviations beyond that.
    return sampled(
        lambda counts: compiled(rng.integers(1, 11, first * 9 // 8, np.uint16), counts), tn
    )


def main() -> None:
    name, *numbers = sys.argv[1:]
    jobs: dict[str, Callable[..., Job]] = {
        "table": table,
        "large-pool": large_pool,
        "numpy": with_numpy,
        "numba": with_numba,
    }
    run = jobs[name](*map(int, numbers))
    start = time.perf_counter()
    answers = run()
    print(json.dumps({"seconds": time.perf_counter() - start, "answers": answers}))


if __name__ == "__main__":
    main()
