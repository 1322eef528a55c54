//===- Dispatcher.cpp - The base class of ElemOps' callables --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dispatcher.h"

#include "Call.h"

#include "llvm/ADT/StringMap.h"

#include <nanobind/stl/string.h>
#include <structmember.h>

using namespace elemops;
using namespace elemops::python;

namespace {
/// The arguments of a vectorcall.
struct Arguments {
  llvm::ArrayRef<PyObject *> positional;
  /// The values of the keywords follow the positional arguments.
  PyObject *keywords;
  nb::handle out = Py_None;

  /// Calls `visit` with each keyword's name and value.
  template <typename Visitor>
  void forEachKeyword(Visitor visit) const {
    Py_ssize_t count = keywords ? PyTuple_Size(keywords) : 0;
    for (Py_ssize_t i = 0; i < count; ++i)
      visit(nb::handle(PyTuple_GetItem(keywords, i)),
            nb::handle(positional.end()[i]));
  }

  /// The keywords other than `out`.
  nb::dict getKeywords() const;
};

/// All of this is guarded by the GIL.
struct Tables {
  /// Entries are never removed, so they stay valid while the GIL is released.
  llvm::StringMap<Specialization> specializations;
  nb::dict statics;
};

struct Dispatcher {
  PyObject base;
  vectorcallfunc vectorcall;
  /// Where `out` may be given by position, or -1.
  Py_ssize_t outPosition;
  Tables *tables;

  void gather(Arguments &arguments, Call &call) const;

  /// Gathers and binds a call, and returns what `use` makes of it.
  template <typename Use>
  PyObject *dispatch(Arguments arguments, Use use);
};
} // namespace

static Dispatcher &unwrap(PyObject *self) {
  return *reinterpret_cast<Dispatcher *>(self);
}

static bool isOut(nb::handle name) {
  static PyObject *const interned = PyUnicode_InternFromString("out");
  return name.is(interned) || PyUnicode_Compare(name.ptr(), interned) == 0;
}

nb::dict Arguments::getKeywords() const {
  nb::dict result;
  forEachKeyword([&](nb::handle name, nb::handle value) {
    if (!isOut(name))
      result[name] = value;
  });
  return result;
}

void Dispatcher::gather(Arguments &arguments, Call &call) const {
  for (auto [position, argument] : llvm::enumerate(arguments.positional)) {
    if (static_cast<Py_ssize_t>(position) == outPosition)
      arguments.out = argument;
    else
      call.addArgument(argument);
  }
  arguments.forEachKeyword([&](nb::handle name, nb::handle value) {
    if (!isOut(name))
      return call.addKeyword(name, value);
    if (!arguments.out.is_none())
      raise(PyExc_TypeError, "out is given both by position and by name");
    arguments.out = value;
  });
  if (!arguments.out.is_none())
    call.addOut(arguments.out);
}

template <typename Use>
PyObject *Dispatcher::dispatch(Arguments arguments, Use use) try {
  Call call(tables->statics);
  gather(arguments, call);
  auto found = tables->specializations.find(call.getKey());
  if (found != tables->specializations.end()) {
    const Specialization &known = found->second;
    if (call.bind(known))
      return use(call, known).release().ptr();
  }

  nb::handle self(&base);
  nb::list positional;
  for (auto [position, argument] : llvm::enumerate(arguments.positional))
    if (static_cast<Py_ssize_t>(position) != outPosition)
      positional.append(nb::handle(argument));
  if (call.isTraced())
    return self
        .attr("_inline")(positional, arguments.getKeywords(), arguments.out)
        .release()
        .ptr();

  llvm::StringRef key = call.getKey();
  nb::object made = self.attr("_specialize")(
      positional, arguments.getKeywords(), arguments.out,
      nb::bytes(key.data(), key.size()), call.describeLeaves());
  const auto &specialization = nb::cast<const Specialization &>(made);
  if (specialization.isGeneral)
    tables->specializations.try_emplace(key, specialization);
  if (!call.bind(specialization))
    raise(PyExc_OverflowError,
          "a Python integer is out of bounds for its argument's type");
  return use(call, specialization).release().ptr();
} catch (nb::python_error &error) {
  error.restore();
  return nullptr;
} catch (const std::exception &error) {
  PyErr_SetString(PyExc_RuntimeError, error.what());
  return nullptr;
}

static PyObject *run(PyObject *self, PyObject *const *values, size_t count,
                     PyObject *keywords) {
  return unwrap(self).dispatch(
      {{values, count & ~PY_VECTORCALL_ARGUMENTS_OFFSET}, keywords},
      [](Call &call, const Specialization &specialization) {
        return call.run(specialization);
      });
}

static PyObject *getSource(PyObject *self, PyObject *const *values,
                           Py_ssize_t count, PyObject *keywords) {
  return unwrap(self).dispatch(
      {{values, values + count}, keywords},
      [](Call &, const Specialization &specialization) {
        return specialization.source;
      });
}

template <Listing listing>
static PyObject *getListing(PyObject *self, PyObject *const *values,
                            Py_ssize_t count, PyObject *keywords) {
  return unwrap(self).dispatch(
      {{values, values + count}, keywords},
      [](Call &call, const Specialization &specialization) {
        return nb::cast(call.list(specialization, listing));
      });
}

//===----------------------------------------------------------------------===//
// The type
//===----------------------------------------------------------------------===//

static PyObject *create(PyTypeObject *type, PyObject *, PyObject *) {
#if PY_VERSION_HEX < 0x030C0000
  // Later versions pass this flag on to subclasses themselves.
  if (type->tp_call == PyVectorcall_Call)
    type->tp_flags |= Py_TPFLAGS_HAVE_VECTORCALL;
#endif
  auto *tables = new Tables;
  PyObject *self = PyType_GenericAlloc(type, 0);
  if (!self) {
    delete tables;
    return nullptr;
  }
  unwrap(self).vectorcall = run;
  unwrap(self).outPosition = -1;
  unwrap(self).tables = tables;
  return self;
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
  Py_VISIT(Py_TYPE(self));
  Py_VISIT(unwrap(self).tables->statics.ptr());
  return 0;
}

static void destroy(PyObject *self) {
  nb::object type = nb::steal(nb::handle(self).type());
  PyObject_GC_UnTrack(self);
  delete unwrap(self).tables;
  PyObject_GC_Del(self);
}

template <typename Function>
static void *erase(Function *function) {
  return reinterpret_cast<void *>(function);
}

template <typename Function>
static PyMethodDef makeMethod(const char *name, Function *function,
                              const char *doc) {
  return {name, reinterpret_cast<PyCFunction>(erase(function)),
          METH_FASTCALL | METH_KEYWORDS, doc};
}

nb::object python::makeDispatcherType() {
  static PyMethodDef methods[] = {
      makeMethod("mlir", getSource,
                 "The MLIR that a call with these arguments runs."),
      makeMethod("explain", getListing<Listing::Plan>,
                 "The plan of each kernel for these arguments, and why."),
      makeMethod("ptx", getListing<Listing::PTX>,
                 "The PTX for these arguments; for host arrays, on sm_80."),
      makeMethod("assembly", getListing<Listing::Assembly>,
                 "This CPU's code for these arguments."),
      {}};
  static PyMemberDef members[] = {
      {"__vectorcalloffset__", T_PYSSIZET, offsetof(Dispatcher, vectorcall),
       READONLY},
      {"_out_position", T_PYSSIZET, offsetof(Dispatcher, outPosition)},
      {}};
  static PyType_Slot slots[] = {{Py_tp_new, erase(create)},
                                {Py_tp_dealloc, erase(destroy)},
                                {Py_tp_traverse, erase(traverse)},
                                {Py_tp_call, erase(PyVectorcall_Call)},
                                {Py_tp_methods, methods},
                                {Py_tp_members, members},
                                {}};
  static PyType_Spec spec = {
      "elemops._native.Dispatcher", sizeof(Dispatcher), 0,
      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC |
          Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_IMMUTABLETYPE,
      slots};
  return own(PyType_FromSpec(&spec));
}
