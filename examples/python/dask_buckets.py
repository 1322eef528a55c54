"""Hashes keys into buckets on a Dask cluster: dask_buckets.py [SCHEDULER]

Without a scheduler's address it starts two workers on this machine. Each worker
needs ElemOps, and compiles the function once for its own processor.
"""

import sys

import dask.array as da
import elemops
import numpy as np
from distributed import Client, LocalCluster
from elemops import Traced

BUCKETS = 1009


@elemops.jit
def bucket(keys: Traced, buckets: int) -> Traced:
    mixed = (keys ^ (keys >> 32)) * 0x9E3779B97F4A7C15
    return ((mixed >> 16) % buckets).astype(np.uint16)


def main() -> None:
    cluster = (
        sys.argv[1]
        if sys.argv[1:]
        else LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
    )
    with Client(cluster):
        keys = da.arange(2**22, chunks=2**19, dtype=np.uint64)
        buckets = keys.map_blocks(bucket, BUCKETS, dtype=np.uint16)
        counts = da.bincount(buckets, minlength=BUCKETS).compute()

    # The undecorated function also runs on NumPy's own operators.
    expected = bucket.__wrapped__(np.arange(2**22, dtype=np.uint64), BUCKETS)
    np.testing.assert_array_equal(counts, np.bincount(expected))
    print(f"{counts.min()} to {counts.max()} keys a bucket, which agrees with NumPy")


if __name__ == "__main__":
    main()
