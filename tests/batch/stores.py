"""An S3 store for a module's tests."""

from contextlib import contextmanager

import pytest
import s3fs

from benchmarks.batch import servers


@contextmanager
def s3_in_use(folder):
    """It has the bucket `esg`. This process, and those that it starts meanwhile, go there."""
    with servers.s3_store(folder, "esg") as settings, pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, value)
        s3fs.S3FileSystem.clear_instance_cache()
        yield
    s3fs.S3FileSystem.clear_instance_cache()
