// RUN: elemops-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected one of rows, flat, tiles, boxes}}
#plan = #elemops_kernel.plan<gpu(16), columns, []>

// -----

// expected-error @+1 {{unknown option 'width'}}
#plan = #elemops_kernel.plan<gpu(16), rows, [window(width = 16)]>
