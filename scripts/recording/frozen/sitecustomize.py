"""Loaded by every process of a recorded product, so that the same call writes the same bytes."""

import datetime
import pickle
import random
import secrets

ids = random.Random()
unpickle = pickle.loads


class FrozenClock(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return cls(2026, 1, 2, 3, 4, 5, tzinfo=tz)


def unpickle_and_reseed(*arguments, **options):
    """A worker unpickles each job, so a job's ids do not depend on the jobs before it."""
    ids.seed(0)
    return unpickle(*arguments, **options)


datetime.datetime = FrozenClock
pickle.loads = unpickle_and_reseed
secrets.randbelow = ids.randrange
