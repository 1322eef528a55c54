"""What is particular to PyTorch, CuPy, JAX and other DLPack producers."""

import elemops
import numpy as np
import pytest
from cases import sample
from libraries import CuPy, Jax, PyTorch, assert_same

A = sample(1 << 16, "int32")


@pytest.fixture(params=["cpu", "cuda"])
def pytorch(request):
    return PyTorch(request.param)


def test_pytorch_dtypes_and_bfloat16(pytorch):
    torch, a = pytorch.torch, pytorch.put(A >> 12)
    result = elemops.astype(a, torch.bfloat16)
    assert torch.equal(result, a.to(torch.bfloat16))
    assert torch.equal(elemops.astype(result, torch.int32), result.to(torch.int32))


def test_pytorch_tensors_that_are_more_than_their_memory(pytorch):
    torch = pytorch.torch
    ones = torch.ones(4, device=pytorch.device)
    with pytest.raises(TypeError, match="detach"):
        elemops.add(torch.nn.Parameter(ones), 1)
    with pytest.raises(TypeError, match="resolve_neg"):
        elemops.add(torch.complex(ones, ones).conj().imag, 1)
    with pytest.raises(TypeError, match="element type"):
        elemops.add(torch.complex(ones, ones), 1)
    with pytest.raises(TypeError, match="not strided memory"):
        elemops.add(ones.int().to_sparse(), 1)


def test_pytorch_results_have_the_most_derived_class(pytorch):
    class Tagged(pytorch.torch.Tensor):
        pass

    plain = pytorch.put(A)
    tagged = plain.as_subclass(Tagged)
    assert type(elemops.add(plain, plain)) is pytorch.torch.Tensor
    assert type(elemops.add(plain, tagged)) is Tagged
    assert type(elemops.add(tagged, plain)) is Tagged


def test_autograd_notices_a_write(pytorch):
    weights = pytorch.torch.ones(4, device=pytorch.device, requires_grad=True)
    indices = pytorch.put(np.array([0, 1]))
    loss = weights[indices].sum()
    elemops.add(indices, 1)
    loss.backward(retain_graph=True)
    elemops.add(indices, 1, out=indices)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_libraries_do_not_mix():
    with pytest.raises(TypeError, match="PyTorch and JAX"):
        elemops.add(PyTorch("cpu").put(A), Jax().put(A))


def test_jax_arrays_are_immutable():
    library = Jax()
    a = library.put(A)
    with pytest.raises(TypeError, match="immutable"):
        elemops.invert(a, out=a)
    first, second = elemops.invert(a), elemops.negative(a)
    assert_same([library.get(x) for x in (a, first, second + 1)], [A, ~A, -A + 1])


def test_jax_transformations_and_missing_types_are_refused():
    library = Jax()
    with pytest.raises(TypeError, match="JAX transformation"):
        library.jax.jit(lambda x: elemops.invert(x))(A)
    with library.jax.enable_x64(False), pytest.raises(TypeError, match="x64"):
        elemops.astype(library.put(A), "int64")


class Foreign:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)


def test_any_dlpack_producer_works_with_out():
    out = np.empty_like(A)
    elemops.invert(Foreign(A[::-1]), out=Foreign(out))
    assert_same(out, ~A[::-1])
    with pytest.raises(TypeError, match="pass out="):
        elemops.invert(Foreign(A))
    with pytest.raises(ValueError, match="read-only"):
        elemops.invert(A, out=Foreign(np.broadcast_to(out, out.shape)))


# The rest need a GPU.


def test_devices_do_not_mix_except_for_scalars():
    library = PyTorch("cuda")
    on_gpu, on_cpu = library.put(A), PyTorch("cpu").put(A)
    for other in on_cpu, A:
        with pytest.raises(elemops.Error, match=r"(?i)host|cpu"):
            elemops.add(other, on_gpu)
    assert_same(library.get(elemops.add(on_cpu[5], on_gpu)), A[5] + A)


@elemops.jit
def step(x, n):
    return (x ^ (x >> 7)) % n


def test_pytorch_stream():
    library = PyTorch("cuda")
    torch, source = library.torch, library.put(A)
    x = torch.zeros_like(source)
    step(x, 1001)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        # On any other stream, the kernel would run before its input is written.
        torch.cuda._sleep(200_000_000)
        x.copy_(source)
        result = step(x, 1001)
        assert not torch.cuda.current_stream().query(), "the call waited"
        assert_same(library.get(result), step.__wrapped__(A, 1001))


def test_pytorch_graph():
    library = PyTorch("cuda")
    torch, x = library.torch, library.put(A * 0)
    out = elemops.invert(step(x, 1001), out=torch.empty_like(x))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        elemops.invert(step(x, 1001), out=out)
    for values in A, A[::-1]:
        x.copy_(library.put(values))
        graph.replay()
        assert_same(library.get(out), ~step.__wrapped__(values, 1001))


def test_pytorch_allocates_the_result():
    library = PyTorch("cuda")
    x, allocated = library.put(A), library.torch.cuda.memory_allocated
    before = allocated()
    result = elemops.invert(x)
    assert allocated() - before == result.nbytes


SPIN = """extern "C" __global__ void spin() {
  for (long long start = clock64(); clock64() - start < 200000000;) {}
}"""


def test_cupy_stream():
    library = CuPy()
    cupy, source = library.cupy, library.put(A)
    x, spin = library.put(A * 0), cupy.RawKernel(SPIN, "spin")
    step(x, 1001)
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True):
        spin((1,), (1,), ())
        x.data.copy_from_device_async(source.data, source.nbytes)
        assert_same(library.get(step(x, 1001)), step.__wrapped__(A, 1001))


def test_cupy_graph():
    library = CuPy()
    x, out = library.put(A * 0), library.put(A * 0)
    step(x, 1001, out=out)
    library.cupy.cuda.Device().synchronize()
    with library.cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        step(x, 1001, out=out)
        graph = stream.end_capture()
        x.set(A)
        graph.launch(stream)
        assert_same(library.get(out), step.__wrapped__(A, 1001))


def test_a_call_runs_on_the_gpu_that_holds_its_arrays():
    torch = PyTorch("cuda").torch
    if torch.cuda.device_count() < 2:
        pytest.skip("needs two GPUs")
    x = torch.from_numpy(A).to("cuda:1")
    assert torch.equal(elemops.invert(x), ~x)
    assert torch.cuda.current_device() == 0
    with pytest.raises(elemops.Error):
        elemops.add(x, x.to("cuda:0"))
