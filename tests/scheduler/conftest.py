import pytest

from tests.simulation.world import World


@pytest.fixture
def new_world(request):
    """The real scheduler and store on a virtual clock."""

    def new_world(**options):
        world = World(**options)
        request.addfinalizer(world.close)
        return world

    return new_world
