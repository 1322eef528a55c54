# Builds the package in <build>/python, for PYTHONPATH to name, and installs it
# for wheels.

# nanobind uses the stable ABI from Python 3.12 on, if the component for it is
# found. scikit-build-core names it when it tags a wheel abi3.
if(NOT Python_EXECUTABLE)
  set(Python_EXECUTABLE ${Python3_EXECUTABLE})
endif()
find_package(Python 3.11 REQUIRED
  COMPONENTS Interpreter Development.Module NumPy ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED HINTS ${Python_SITEARCH}/nanobind/cmake)

# nanobind reports errors as exceptions. None crosses the runtime.
add_compile_options(-fexceptions)

nanobind_add_module(elemops-python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS
  NB_DOMAIN elemops
  native/Call.cpp
  native/Dispatcher.cpp
  native/GIL.cpp
  native/LargeResults.cpp
  native/Library.cpp
  native/Module.cpp
  native/NumPy.cpp
  native/Scalars.cpp)
target_link_libraries(elemops-python PRIVATE Python::NumPy)
elemops_link_self_contained(elemops-python)
target_link_options(elemops-python PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)

set(package_dir ${CMAKE_CURRENT_BINARY_DIR}/elemops)
set_target_properties(elemops-python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package_dir})

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/elemops
  elemops/*.py elemops/*.pyi elemops/py.typed)
file(MAKE_DIRECTORY ${package_dir})
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/elemops/${source}
    ${package_dir}/${source} SYMBOLIC)
endforeach()

install(TARGETS elemops-python LIBRARY DESTINATION elemops COMPONENT python
  EXCLUDE_FROM_ALL)
