// RUN: elemops-opt %s --elemops-extract-entry=entry=main --split-input-file \
// RUN:   --verify-diagnostics

// expected-error @below {{there is no function 'main' with a body}}
module {
  func.func private @main()
}

// -----

func.func @main() {
  // expected-error @below {{cannot inline the call of 'main'}}
  call @main() : () -> ()
  return
}

// -----

func.func private @elsewhere()

func.func @main() {
  // expected-error @below {{cannot inline the call of 'elsewhere'}}
  call @elsewhere() : () -> ()
  return
}
