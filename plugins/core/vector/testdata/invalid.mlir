// RUN: outpass opt --split-input-file --verify-diagnostics %s

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{cannot make}}
  %0 = vector.broadcast %v : vector<4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%w: vector<2x3xf32>) {
  // expected-error @+1 {{outside dimension 1}}
  %0 = vector.extract %w[0, 3] : f32 from vector<2x3xf32>
  return
}

// -----

func.func @f(%w: vector<2x3xf32>, %x: f32) {
  // expected-error @+1 {{reaches a}}
  %0 = vector.insert %x, %w[0] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has 1 element(s)}}
  %0 = vector.from_elements %x : vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{picks row 8}}
  %0 = vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x3xf32>) {
  // expected-error @+1 {{differ at most}}
  %0 = vector.shuffle %v, %w [0] : vector<4xf32>, vector<2x3xf32>
  return
}

// -----

func.func @f(%w: vector<2x3xf32>) {
  // expected-error @+1 {{last size is even}}
  %0:2 = vector.deinterleave %w : vector<2x3xf32> -> vector<2x1xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{as many bits}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{as many elements}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%w: vector<2x3xf32>) {
  // expected-error @+1 {{needs a permutation}}
  %0 = vector.transpose %w, [0, 0] : vector<2x3xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{do not fit dimension 0}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x3xf32>) {
  // expected-error @+1 {{do not fit dimension 1}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [0, 0], strides = [1]} : vector<4xf32> into vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{cannot apply}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%w: vector<2x3xf32>) {
  // expected-error @+1 {{rank 0 or 1}}
  %0 = vector.reduction <add>, %w : vector<2x3xf32> into f32
  return
}

// -----

func.func @f(%gaps: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{last stride}}
  %0 = vector.load %gaps[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{prints a string}}
  vector.print %x : f32 str "x"
  return
}
