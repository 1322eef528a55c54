"""Turns nanosecond timestamps into years, months and days with one kernel."""

import elemops
import numpy as np
from elemops import Traced

DAY = 86_400 * 10**9


@elemops.jit
def to_date(timestamps: Traced) -> tuple[Traced, Traced, Traced]:
    # Years start in March here, so that a leap day comes last.
    days = timestamps // DAY + 719_468
    century, quarter_days = divmod(4 * days + 3, 146_097)
    year, quarter_days = divmod(quarter_days | 3, 1461)
    month, fifth_days = divmod(5 * (quarter_days // 4) + 2, 153)
    return (
        (100 * century + year + month // 10).astype("int16"),
        ((month + 2) % 12 + 1).astype("int8"),
        (fifth_days // 5 + 1).astype("int8"),
    )


if __name__ == "__main__":
    moments = np.array(["2000-02-29T12:00", "1969-12-31T23:59"], "datetime64[ns]")
    print(*to_date(moments.view(np.int64)))
    print(to_date.explain(moments.view(np.int64)))
