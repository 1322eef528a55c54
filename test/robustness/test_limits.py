"""Each limit holds at its value, and is refused just past it and far past it."""

import programs
import pytest
from launch import on_demand, without_asan

T = "tensor<i8>"


@pytest.fixture
def tools(tools):
    # Work that grows with a program past its limit would take far longer.
    tools.wrapper = ["prlimit", "--cpu=60"]
    return tools


def nested_tuples(depth, width=1):
    aliases = [f"!t0 = {T}"]
    aliases += [
        f"!t{i + 1} = tuple<{', '.join([f'!t{i}'] * width)}>" for i in range(depth)
    ]
    return "\n".join([*aliases, f"func.func @f(%a: !t{depth}) {{ return }}"])


def nested_calls(depth, width=1):
    def define(name, body):
        return f"func.func {name}(%0: {T}) -> {T} {{ {' '.join(body)} }}"

    functions = [define("private @f0", [f"%1 = elemops.not %0 : {T} return %1 : {T}"])]
    for i in range(1, depth + 1):
        body = [f"%{k + 1} = call @f{i - 1}(%{k}) : ({T}) -> {T}" for k in range(width)]
        name = "@f" if i == depth else f"private @f{i}"
        functions.append(define(name, [*body, f"return %{width} : {T}"]))
    return "\n".join(reversed(functions))


def brackets(depth):
    inner = depth - 1
    return f"func.func @f() attributes {{a = {'[' * inner}{']' * inner}}} {{ return }}"


def of_rank(rank):
    return programs.many_inputs(1, f"tensor<{'?x' * rank}i8>")


def stack(count):
    return f"""func.func @f(%a: {T}) -> tensor<{count}xi8> {{
      %r = elemops.stack {", ".join(["%a"] * count)} axis 0
          : ({", ".join([T] * count)}) -> tensor<{count}xi8>
      return %r : tensor<{count}xi8>
    }}"""


AT_THE_LIMIT = {
    "rank": lambda: (of_rank(16), ["random:" + "x".join("21" * 8)]),
    "inputs": lambda: (programs.many_inputs(1023), ["random:70"] * 1023),
    "results": lambda: (programs.many_results(1023), ["random:70"]),
    "stack": lambda: (stack(1024), ["5"]),
    "tuple depth": lambda: (nested_tuples(32), ["5"]),
    "tuple size": lambda: (nested_tuples(10, 2), ["5"] * 1024),
    "call depth": lambda: (nested_calls(256), ["5"]),
    "brackets": lambda: (brackets(64), []),
}


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
@pytest.mark.parametrize("case", AT_THE_LIMIT)
def test_at_the_limit(tools, case, device):
    source, inputs = AT_THE_LIMIT[case]()
    tools.run(source, f"--device={device}", "--check", inputs=inputs)


@on_demand
@without_asan
@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_the_most_ops(tools, device):
    tools.wrapper = []
    source = programs.chain(99_999)
    tools.run(source, f"--device={device}", "--check", inputs=["random:70"] * 3)


PAST_THE_LIMIT = [
    (of_rank, [17], "rank 0 to 16"),
    (programs.many_inputs, [1024], "1025 arguments and results, but the limit is 1024"),
    (programs.many_results, [5000], "5001 arguments and results"),
    (stack, [1025], "has 1025 operands, but the limit is 1024"),
    (programs.chain, [100_000], "'f' has more than 100000 ops"),
    (nested_calls, [100, 2], "ops, counting those of the functions that it calls"),
    (nested_calls, [257], "calls nest more than 256 deep"),
    (nested_calls, [20_000], "calls nest more than 256 deep"),
    (nested_tuples, [33], "tuples nest more than 32 deep"),
    (nested_tuples, [50_000], "tuples nest more than 32 deep"),
    (nested_tuples, [32, 4], "a tuple holds more than 1024 values"),
]


@pytest.mark.parametrize(("make", "sizes", "message"), PAST_THE_LIMIT)
def test_past_the_limit(tools, make, sizes, message):
    source = make(*sizes)
    assert message in tools.refuse(source)
    assert message in tools.refuse(
        source, "--elemops-lower-to-llvm", tool="elemops-opt"
    )


@pytest.mark.parametrize("depth", [65, 1_000_000])
def test_brackets_cannot_overflow_the_parsers_stack(tools, depth):
    assert ":1:95: brackets nest more than 64 deep" in tools.refuse(brackets(depth))


def test_brackets_in_comments_and_strings_do_not_count(tools):
    text = "([{<" * 100
    tools.run(f'// {text}\nfunc.func @f() attributes {{a = "\\"{text}"}} {{ return }}')


HUGE = "tensor<1000000x1000000xi32>"
SPLAT = f"""func.func @f(%a: tensor<3xi32>) -> tensor<3xi32> {{
  %c = elemops.constant dense<7> : {HUGE}
  %i = elemops.iota [1000000, 1000000] axis 1 : {HUGE}
  %square = elemops.mul %c, %c : {HUGE}
  %turned = elemops.permute %square [1, 0] : {HUGE}
  %flat = elemops.reshape %turned to [-1] : ({HUGE}) -> tensor<1000000000000xi32>
  %end = elemops.slice %flat[-3:] : (tensor<1000000000000xi32>) -> tensor<3xi32>
  %sum = elemops.add %i, %c : {HUGE}
  %corner = elemops.slice %sum[-1, -3:] : ({HUGE}) -> tensor<3xi32>
  %both = elemops.add %end, %corner : tensor<3xi32>
  %r = elemops.sub %both, %a : tensor<3xi32>
  return %r : tensor<3xi32>
}}"""


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_a_huge_splat_is_never_expanded(tools, device):
    output = tools.run(
        SPLAT, f"--device={device}", inputs=["dense<56> : tensor<3xi32>"]
    )
    assert output == "dense<[999997, 999998, 999999]> : tensor<3xi32>\n"


@pytest.mark.parametrize("target", ["llvm", "nvvm"])
def test_a_huge_splat_result_is_filled_in(tools, target):
    source = programs.function(
        0, [f"%c = elemops.constant dense<7> : {HUGE}"], ["%c"], HUGE
    )
    code = tools.run(source, f"--elemops-lower-to-{target}", tool="elemops-opt")
    assert "global" not in code.replace("global_", "")
    assert "result 0: out of host memory" in tools.refuse(source, "--device=cpu")


def test_a_huge_global_is_refused(tools):
    memref = HUGE.replace("tensor", "memref")
    source = f"""memref.global constant @c : {memref} = dense<7>
    func.func @f() -> {HUGE} {{
      %m = memref.get_global @c : {memref}
      %r = elemops.load %m : {memref}
      return %r : {HUGE}
    }}"""
    assert "is a splat of more than 16777216 elements" in tools.refuse(source)


@without_asan
@pytest.mark.parametrize(
    ("source", "size", "message"),
    [
        (programs.many_inputs(1), 1 << 30, "argument 0 ('random:1073741824'): out of"),
        (programs.many_results(9), 1 << 25, "out of host memory"),
    ],
    ids=["argument", "result"],
)
def test_exhausted_host_memory(tools, source, size, message):
    tools.wrapper = ["prlimit", f"--data={1 << 30}"]
    assert message in tools.refuse(source, "--device=cpu", inputs=[f"random:{size}"])


@pytest.mark.parametrize("subscripts", [":", "1::7"], ids=["strided", "gathered"])
@pytest.mark.parametrize(("pitch", "array"), [(1, "argument 0"), (-1, "its array")])
def test_a_view_cannot_leave_its_array(tools, subscripts, pitch, array):
    source = f"""!view = memref<2x900xi8, strided<[?, 1]>>
    func.func @f(%m: memref<?xi8>) -> tensor<?xi8> {{
      %pitch = arith.constant {pitch * 90000000} : index
      %v = memref.reinterpret_cast %m to offset: [0], sizes: [2, 900],
          strides: [%pitch, 1] : memref<?xi8> to !view
      %x = elemops.load %v : !view
      %flat = elemops.reshape %x to [-1] : (tensor<2x900xi8>) -> tensor<?xi8>
      %r = elemops.slice %flat[{subscripts}] : tensor<?xi8>
      return %r : tensor<?xi8>
    }}"""
    assert f"reaches outside {array}" in tools.refuse(source, inputs=["random:900"])
