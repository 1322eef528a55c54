add_elemops_library(ElemOpsLayout
  Explain.cpp
  Nest.cpp
  Overlap.cpp
  Plan.cpp
  Planner.cpp
  Streams.cpp
)
