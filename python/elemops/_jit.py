"""Functions that are traced into one program."""

import functools
import inspect
import itertools
import re
import sys
from collections.abc import Callable
from inspect import Parameter
from types import MethodType
from typing import Any, NamedTuple, TypeAlias

import cloudpickle

from . import _native
from ._dtypes import DType, Shape, as_dtype, check_same_kind
from ._scalars import Scalar, Tape, is_weak
from ._trace import Trace, Value
from ._traced import Traced, convert
from ._trees import get_leaves, map_leaves

# What the native module says of a leaf: None unless it is an array.
LeafType: TypeAlias = tuple[DType, Shape] | None


class Variant(NamedTuple):
    tape: Tape
    specialization: _native.Specialization


class JitFunction(_native.Dispatcher):
    """What `jit` returns.

    A call is traced once for its dtypes and ranks. From then on the base class
    makes it without running any Python.
    """

    __name__: str
    __qualname__: str
    __wrapped__: Callable[..., Any]

    def __init__(self, function: Callable[..., Any]) -> None:
        self.__name__ = self.__qualname__ = type(function).__name__
        functools.update_wrapper(self, function, updated=())
        # Traces that hold only for some shapes or some values of the scalars.
        self._variants: dict[tuple[bytes, Any], list[Variant]] = {}

    def __repr__(self) -> str:
        return f"<elemops.jit function {self.__name__}>"

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        # Like a ufunc, an op is never a method.
        is_method = instance is not None and self._out_position < 0
        return MethodType(self, instance) if is_method else self

    @property
    def __signature__(self) -> inspect.Signature:
        parameters = inspect.signature(self.__wrapped__).parameters
        is_positional = self._out_position >= 0
        kind = (
            Parameter.POSITIONAL_OR_KEYWORD if is_positional else Parameter.KEYWORD_ONLY
        )
        everything = {**parameters, "out": Parameter("out", kind, default=None)}
        return inspect.Signature(sorted(everything.values(), key=lambda p: p.kind))

    def __reduce__(self) -> str | tuple[Any, ...]:
        module = sys.modules.get(self.__module__)
        is_importable = getattr(module, self.__qualname__, None) is self
        if is_importable and self.__module__ != "__main__":
            return self.__qualname__
        return _unpickle, (cloudpickle.dumps(self.__wrapped__),)

    def _inline(self, args: list[Any], kwargs: dict[str, Any], out: Any) -> Any:
        if out is not None:
            raise TypeError("traced arrays are immutable, so out= is refused")
        return self.__wrapped__(*args, **kwargs)

    def _specialize(
        self,
        args: list[Any],
        kwargs: dict[str, Any],
        out: Any,
        key: bytes,
        types: list[LeafType],
    ) -> _native.Specialization:
        leaves = get_leaves([args, [*kwargs.values()], [] if out is None else out])
        shapes = tuple(type_[1] for type_ in types if type_)
        for needed in (None, shapes):
            for tape, specialization in self._variants.get((key, needed), ()):
                if tape.holds_for(leaves):
                    return specialization

        trace = Trace()
        with trace.activate():
            tracer = _Tracer(trace, leaves, types)
            specialization = tracer.run(
                self.__name__, self.__wrapped__, args, kwargs, out
            )
        needed = shapes if trace.depends_on_shapes else None
        variants = self._variants.setdefault((key, needed), [])
        variants.append(Variant(trace.tape, specialization))
        return specialization


class _Tracer:
    """Runs a function on stand-ins for the leaves of one call."""

    def __init__(self, trace: Trace, leaves: list[Any], types: list[LeafType]) -> None:
        self.trace = trace
        self.values = list(leaves)
        self.types = enumerate(types)
        self.results: list[Traced] = []

    def run(
        self,
        name: str,
        function: Callable[..., Any],
        args: list[Any],
        kwargs: dict[str, Any],
        out: Any,
    ) -> _native.Specialization:
        args, values = map_leaves(self.stand_in, [args, [*kwargs.values()]])
        returned = function(*args, **dict(zip(kwargs, values, strict=True)))
        results = get_leaves(returned)
        if not results or any(result is None for result in results):
            raise TypeError(f"{name} must return an array or a tuple of arrays")
        num_outs = len(results) if out is None else len(get_leaves(out))
        if num_outs != len(results):
            raise ValueError(
                f"out= needs one entry for each result of {name}: "
                f"{len(results)}, not {num_outs}"
            )
        outs = itertools.repeat(None) if out is None else iter(get_leaves(out))
        template = map_leaves(lambda leaf: self.deliver(leaf, next(outs)), returned)

        symbol = re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)
        source = self.trace.to_mlir(symbol, [result.value for result in self.results])
        tape = self.trace.tape
        return _native.Specialization(
            _native.Program.compile(source.encode(), ""),
            source=source,
            scalars=self.trace.get_scalar_sources(),
            derive=tape.replay if tape.steps else None,
            row_major_results=[i for i, x in enumerate(self.results) if x.row_major],
            returned=template,
            is_general=not (tape.pinned or self.trace.depends_on_shapes),
        )

    def stand_in(self, leaf: Any) -> Any:
        index, type_ = next(self.types)
        if type_:
            return Traced(self.trace.add_input(as_dtype(type_[0]), type_[1]))
        return Scalar(self.trace.tape, self.values, index) if is_weak(leaf) else leaf

    def deliver(self, result: Any, out: Any) -> int:
        """Returns a result or stores it, and says where the call finds it."""
        array = convert(result)
        index, type_ = next(self.types, (0, None))
        if out is None:
            self.results.append(array)
            return len(self.results) - 1
        if type_ is None:
            raise TypeError(f"out= takes arrays, not a {type(out).__name__}")
        output = self.trace.add_output(as_dtype(type_[0]), type_[1])
        _check_output(array.value, output)
        self.trace.store(convert(array, output.dtype).value, output)
        return ~index


def _check_output(value: Value, output: Value) -> None:
    check_same_kind(value.dtype, output.dtype)
    extents = zip(reversed(value.shape), reversed(output.shape), strict=False)
    if len(value.shape) > len(output.shape) or any(a not in (1, b) for a, b in extents):
        raise ValueError(
            f"a result of shape {value.shape} does not fit out= of shape {output.shape}"
        )


# A worker is sent a function with each task, and should trace it only once.
@functools.lru_cache(maxsize=256)
def _unpickle(pickled: bytes) -> JitFunction:
    return JitFunction(cloudpickle.loads(pickled))


def jit(function: Callable[..., Any]) -> JitFunction:
    """Fuses a function that is written with operators into one kernel.

    The function takes arrays, Python scalars and tuples of them, and returns an
    array or a tuple. The fused one also takes `out=`.
    """
    if not callable(function):
        raise TypeError(f"jit takes a function, not a {type(function).__name__}")
    if inspect.isfunction(function) and "out" in inspect.signature(function).parameters:
        raise TypeError("jit adds the parameter `out` itself; return the results")
    return JitFunction(function)


def op(function: Callable[..., Any]) -> JitFunction:
    """A jitted function that, like a ufunc, also takes `out` after its operands."""
    jitted = JitFunction(function)
    jitted._out_position = function.__code__.co_argcount
    return jitted
