"""Functions of any size, in the shapes that strain a compiler."""

from collections.abc import Callable

T = "tensor<?xi32>"


def function(arguments: int, body: list[str], results: list[str], type: str = T) -> str:
    parameters = ", ".join(f"%a{i}: {type}" for i in range(arguments))
    types = ", ".join([type] * len(results))
    lines = "\n  ".join([*body, f"return {', '.join(results)} : {types}"])
    return f"func.func @f({parameters}) -> ({types}) {{\n  {lines}\n}}\n"


def sequence(names: list[str], size: int) -> str:
    """Each op takes the last value, and a value from a little before that."""
    values = ["%a0", "%a1", "%a2"]
    body = []
    for i in range(size):
        name = names[i % len(names)]
        body.append(f"%{i} = elemops.{name} {values[-1]}, {values[-3]} : {T}")
        values.append(f"%{i}")
    return function(3, body, values[-1:])


def chain(size: int) -> str:
    return sequence(["add", "xor", "mul", "sub", "rotl"], size)


def divisions(size: int) -> str:
    return sequence(["floordiv", "add", "xor", "remainder", "sub"], size)


def fan_out(size: int) -> str:
    """One value has many users, whose results all wait to be combined."""
    terms = size // 3
    body = [f"%s0 = elemops.xor %a0, %a1 : {T}"]
    for i in range(terms):
        body += [
            f"%c{i} = elemops.constant dense<{2 * i + 3}> : tensor<i32>",
            f"%t{i} = elemops.mulhi %s0, %c{i} : ({T}, tensor<i32>) -> {T}",
        ]
    body += [f"%s{i + 1} = elemops.xor %s{i}, %t{i} : {T}" for i in range(terms)]
    return function(2, body, [f"%s{terms}"])


def stencil(size: int) -> str:
    """Each step combines the last one's neighbours, so fusing all would explode."""
    body = [f"%0 = elemops.not %a0 : {T}"]
    steps = size // 3
    for i in range(steps):
        body += [
            f"%l{i} = elemops.slice %{i}[:-1] : {T}",
            f"%r{i} = elemops.slice %{i}[1:] : {T}",
            f"%{i + 1} = elemops.sub %l{i}, %r{i} : {T}",
        ]
    return function(1, body, [f"%{steps}"])


def many_inputs(count: int, type: str = T) -> str:
    body = [f"%0 = elemops.not %a0 : {type}"]
    body += [f"%{i} = elemops.add %{i - 1}, %a{i} : {type}" for i in range(1, count)]
    return function(count, body, [f"%{count - 1}"], type)


def many_results(count: int, type: str = T) -> str:
    body = [f"%0 = elemops.not %a0 : {type}"]
    body += [f"%{i} = elemops.mul %{i - 1}, %a0 : {type}" for i in range(1, count)]
    return function(1, body, [f"%{i}" for i in range(count)], type)


FAMILIES: dict[str, Callable[[int], str]] = {
    family.__name__: family for family in (chain, fan_out, divisions, stencil)
}
