import pytest
from launch import Tools


@pytest.fixture
def tools(tmp_path):
    return Tools(tmp_path)
