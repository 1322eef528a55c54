//===- Module.cpp - The module elemops._native ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Dispatcher.h"
#include "GIL.h"
#include "NumPy.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

using namespace elemops;
using namespace elemops::python;
using namespace nb::literals;

static Program compile(const nb::bytes &source, const std::string &entry) {
  llvm::MemoryBufferRef buffer({source.c_str(), source.size()}, "<source>");
  return check([&] {
    ReleasedGIL released;
    return Program::compile(buffer, entry);
  }());
}

static void bindProgram(nb::module_ &module) {
  nb::class_<Program>(module, "Program")
      .def_static("compile", compile, "source"_a, "entry"_a)
      .def_prop_ro("name",
                   [](const Program &self) { return self.getName().str(); })
      .def_prop_ro("num_arguments",
                   [](const Program &self) {
                     return self.getSignature().arguments.size();
                   })
      .def_prop_ro("num_results", [](const Program &self) {
        return self.getSignature().results.size();
      });

  nb::class_<Specialization>(module, "Specialization")
      .def(
          "__init__",
          [](Specialization *self, std::shared_ptr<const Program> program,
             nb::object source, std::vector<Specialization::Scalar> scalars,
             nb::object derive, std::vector<unsigned> rowMajorResults,
             nb::object returned, bool isGeneral) {
            new (self) Specialization{std::move(program),
                                      std::move(source),
                                      std::move(scalars),
                                      std::move(derive),
                                      std::move(rowMajorResults),
                                      std::move(returned),
                                      isGeneral};
          },
          "program"_a, nb::kw_only(), "source"_a, "scalars"_a,
          "derive"_a.none(), "row_major_results"_a, "returned"_a.none(),
          "is_general"_a);
}

static void bindStatistics(nb::module_ &module) {
  nb::class_<Statistics>(module, "Statistics")
      .def_ro("kernels_compiled", &Statistics::kernelsCompiled)
      .def_ro("disk_cache_hits", &Statistics::diskCacheHits)
      .def_ro("compile_seconds", &Statistics::compileSeconds)
      .def("__repr__", [](const Statistics &self) {
        return llvm::formatv("Statistics(kernels_compiled={0}, "
                             "disk_cache_hits={1}, compile_seconds={2:f4})",
                             self.kernelsCompiled, self.diskCacheHits,
                             self.compileSeconds)
            .str();
      });
  module.def("statistics", getStatistics,
             "What the compiler has done in this process so far.");
}

NB_MODULE(_native, module) {
  // Functions that a library keeps until exit would be reported as leaks.
  nb::set_leak_warnings(false);
  ReleasedGIL::initialize();
  numpy::initialize();

  module.attr("Error") = own(PyErr_NewExceptionWithDoc(
      "elemops.Error", "The compiler or the runtime refused or failed.",
      PyExc_ValueError, /*dict=*/nullptr));
  module.attr("Dispatcher") = makeDispatcherType();
  nb::enum_<Kind>(module, "Kind")
      .value("NUMPY_ARRAY", Kind::NumPyArray)
      .value("NUMPY_SCALAR", Kind::NumPyScalar)
      .value("BOOL", Kind::Bool)
      .value("INT", Kind::Int)
      .value("FLOAT", Kind::Float)
      .value("SEQUENCE", Kind::Sequence)
      .value("STATIC", Kind::Static)
      .value("TRACED", Kind::Traced);
  bindProgram(module);
  bindStatistics(module);
}
