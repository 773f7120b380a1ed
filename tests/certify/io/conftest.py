import pytest

from certify.support.wording import named_as_flags


@pytest.fixture
def as_flags():
    """Messages name options as the command line does."""
    with named_as_flags():
        yield
