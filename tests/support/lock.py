"""A media folder's lock, as another program holds it."""

import os

LOCK = ".stvalidate-lock/.gitignore"


def take_lock(media):
    """Until the descriptor that it returns is closed."""
    import fcntl

    (media / LOCK).parent.mkdir()
    descriptor = os.open(media / LOCK, os.O_RDWR | os.O_CREAT)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    return descriptor
