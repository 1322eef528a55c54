"""Configures lit, which supplies `config`."""

import atexit
import ctypes
import os
import shutil
import tempfile
from pathlib import Path

import lit.formats


def has_gpu():
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


source_dir = Path(config.elemops_source_dir)
binary_dir = Path(config.elemops_binary_dir)
llvm_lib_dir = Path(config.llvm_lib_dir)

config.name = "ElemOps"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "execution", "python", "robustness", "unit"]
config.test_source_root = str(source_dir / "test")
config.test_exec_root = str(binary_dir / "test")

# ElemOps' tools, LLVM's and MLIR's, and ptxas.
config.environment["PATH"] = os.pathsep.join(
    [
        str(binary_dir / "bin"),
        config.llvm_tools_dir,
        str(Path(config.ptxas).parent),
        config.environment["PATH"],
    ]
)
config.substitutions += [
    ("%build_dir", str(binary_dir)),
    ("%cmake", config.cmake),
    ("%configure", f"{config.cmake} -G Ninja {config.cmake_toolchain}"),
    ("%cxx", config.cxx),
    ("%examples", str(source_dir / "examples")),
    ("%libelemops", str(binary_dir / "lib" / "libelemops.so")),
    ("%mlir_c_runner_utils", str(llvm_lib_dir / "libmlir_c_runner_utils.so")),
    ("%mlir_include_dir", config.mlir_include_dir),
    ("%mlir_runner_utils", str(llvm_lib_dir / "libmlir_runner_utils.so")),
    ("%plugin", str(binary_dir / "lib" / "ElemOpsPlugin.so")),
    ("%python", config.python_executable),
    ("%source_dir", str(source_dir)),
]

# Each run starts with an empty kernel cache, and leaves the user's alone.
cache_dir = tempfile.mkdtemp(prefix="elemops-cache-")
atexit.register(shutil.rmtree, cache_dir)
config.environment["ELEMOPS_CACHE_DIR"] = cache_dir

if has_gpu():
    config.available_features.add("gpu")
# An instrumented library cannot be loaded by a program that is not.
if config.sanitize == "ON":
    config.available_features.add("sanitized")
