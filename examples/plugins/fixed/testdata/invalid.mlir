// RUN: outpass opt --split-input-file --verify-diagnostics %s

// expected-error @below {{has 1 to 30 bits after the point, not 31}}
func.func private @wide(!fixed.q<31>)

// -----

// expected-error @below {{!fixed.q<2> cannot hold 0.1 exactly}}
%q = fixed.constant 0.1 : !fixed.q<2>

// -----

func.func @mixed(%x: f32) {
  // expected-error @below {{'fixed.to_float' op}}
  %0 = "fixed.to_float"(%x) : (f32) -> f32
  return
}
