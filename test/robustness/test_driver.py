"""What the runner says when the GPU or its driver will not do."""

import programs
import pytest
from launch import BUILD

SUM = programs.many_inputs(2)
INPUTS = ["dense<[-1, 5]> : tensor<2xi32>", "dense<0> : tensor<2xi32>"]


@pytest.fixture
def mock(tools):
    def configure(**settings):
        tools.environment["LD_LIBRARY_PATH"] = str(BUILD / "test/mock-cuda")
        for name, value in settings.items():
            tools.environment[f"MOCK_CUDA_{name.upper()}"] = str(value)
        return tools

    return configure


@pytest.mark.parametrize("device", ["auto", "cuda"])
@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"version": 11080}, "too old: it supports CUDA 11.8, and ElemOps needs 12.0"),
        ({"architecture": 75}, "(sm_75) is not supported: ElemOps needs sm_80"),
        ({"fail": "cuInit"}, "cannot start the NVIDIA driver: unknown error"),
        ({"fail": "cuDevicePrimaryCtxRetain"}, "cannot open Mock GPU (sm_90)"),
        ({"fail": "cuLinkComplete"}, "cannot compile a kernel's PTX"),
        ({"fail": "cuModuleLoadData"}, "cannot load a kernel on the GPU"),
        ({"fail": "cuLaunchKernel"}, "cannot launch a kernel"),
        ({"fail": "cuMemcpyDtoH_v2"}, "output 0: cannot copy from the GPU"),
        ({"bytes": 15}, "argument 1: cannot allocate 8 bytes on the GPU: out of mem"),
        ({"bytes": 23}, "result 0: cannot allocate 8 bytes on the GPU: out of memory"),
    ],
)
def test_a_failure_is_named_and_writes_nothing(mock, device, settings, message):
    tools = mock(**settings)
    flags = [f"--device={device}", "--output=out.npy"]
    assert message in tools.refuse(SUM, *flags, inputs=INPUTS)
    assert not list(tools.folder.glob("out*"))


def test_no_room_for_temporaries(mock):
    message = mock(bytes=9000).refuse(programs.stencil(150), inputs=["random:1000"])
    assert "cannot allocate a temporary" in message
    assert "CUDA_ERROR_OUT_OF_MEMORY" in message


def test_only_auto_falls_back_without_a_gpu(mock):
    tools = mock(devices=0)
    assert tools.run(SUM, inputs=INPUTS) == "dense<[0, -6]> : tensor<2xi32>\n"
    assert "finds no GPU" in tools.refuse(SUM, "--device=cuda", inputs=INPUTS)


def test_the_cpu_works_beside_an_unusable_gpu(mock):
    output = mock(version=11080).run(SUM, "--device=cpu", inputs=INPUTS)
    assert output == "dense<[0, -6]> : tensor<2xi32>\n"


def test_check_names_the_first_difference(mock):
    # The mock runs no kernel, and leaves zeros.
    assert (
        "output 0 differs at index [1]: got 0, but the interpreter gives -6"
        in mock().refuse(SUM, "--check", inputs=INPUTS)
    )


@pytest.mark.parametrize(
    ("architecture", "version", "target", "ptx"),
    [
        (80, 12000, "sm_80", "8.0"),
        (90, 12010, "sm_90", "8.1"),
        (120, 12080, "sm_120", "8.7"),
        (130, 12040, "sm_90", "8.1"),
    ],
)
def test_the_ptx_suits_gpu_and_driver(mock, architecture, version, target, ptx):
    tools = mock(architecture=architecture, version=version)
    code = tools.run(SUM, "--emit=ptx", inputs=INPUTS)
    assert f".version {ptx}\n.target {target}\n" in code


def test_the_oldest_driver_takes_fewer_operands(mock):
    source, inputs = programs.many_inputs(600), ["random:64"] * 600
    message = mock(version=12000).refuse(source, inputs=inputs)
    assert "too many operands" in message
    assert "the limit is 4096" in message
    assert mock(version=12010).run(source, inputs=inputs).startswith("dense<")
