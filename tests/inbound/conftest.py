import pytest

from tests.support.raw_http import RawClient


@pytest.fixture
def connect_to(request):
    def connect(server, **options):
        client = RawClient(server.api.http.base_url.port, **options)
        request.addfinalizer(client.close)
        return client

    return connect


@pytest.fixture
def connect(server, connect_to):
    return lambda **options: connect_to(server, **options)
