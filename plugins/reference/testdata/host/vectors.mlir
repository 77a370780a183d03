memref.global @cells : memref<3x4xi16> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, -12]]>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %cells = memref.get_global @cells : memref<3x4xi16>
  %m = arith.constant dense<[[1, -2, 3], [4, 5, -6]]> : vector<2x3xi16>
  %row = vector.load %cells[%c2, %c1] : memref<3x4xi16>, vector<3xi16>
  %n = vector.insert %row, %m[1] : vector<3xi16> into vector<2x3xi16>
  %turned = vector.transpose %n, [1, 0] : vector<2x3xi16> to vector<3x2xi16>
  vector.print %turned : vector<3x2xi16>
  %flat = vector.shape_cast %turned : vector<3x2xi16> to vector<6xi16>
  %words = vector.bitcast %flat : vector<6xi16> to vector<3xi32>
  vector.print %words : vector<3xi32>
  %bytes = vector.bitcast %row : vector<3xi16> to vector<6xi8>
  vector.print %bytes : vector<6xi8>
  %even, %odd = vector.deinterleave %flat : vector<6xi16> -> vector<3xi16>
  %mixed = vector.interleave %odd, %row : vector<3xi16> -> vector<6xi16>
  vector.print %mixed : vector<6xi16>
  %picked = vector.shuffle %even, %mixed [8, -1, 0, 3] : vector<3xi16>, vector<6xi16>
  %x = vector.extract %mixed[%c2] : i16 from vector<6xi16>
  %mended = vector.insert %x, %picked[%c1] : i16 into vector<4xi16>
  vector.print %mended : vector<4xi16>
  %pair = vector.extract_strided_slice %mended {offsets = [1], sizes = [2], strides = [1]} : vector<4xi16> to vector<2xi16>
  %patched = vector.insert_strided_slice %pair, %m {offsets = [1, 1], strides = [1]} : vector<2xi16> into vector<2x3xi16>
  %spread = vector.broadcast %row : vector<3xi16> to vector<2x3xi16>
  %less = arith.cmpi slt, %patched, %spread : vector<2x3xi16>
  %least = arith.select %less, %patched, %spread : vector<2x3xi1>, vector<2x3xi16>
  vector.print %least : vector<2x3xi16>
  %parts:2 = vector.to_elements %pair : vector<2xi16>
  %back = vector.from_elements %parts#1, %parts#0 : vector<2xi16>
  vector.store %back, %cells[%c1, %c2] : memref<3x4xi16>, vector<2xi16>
  %stored = vector.load %cells[%c1, %c1] : memref<3x4xi16>, vector<3xi16>
  %most = vector.reduction <maxui>, %stored, %x : vector<3xi16> into i16
  vector.print %stored : vector<3xi16>
  vector.print %most : i16

  %floats = arith.sitofp %words : vector<3xi32> to vector<3xf32>
  %fused = vector.fma %floats, %floats, %floats : vector<3xf32>
  %padded = memref.alloca() : memref<2xvector<3xf32>>
  memref.store %fused, %padded[%c1] : memref<2xvector<3xf32>>
  %loaded = memref.load %padded[%c1] : memref<2xvector<3xf32>>
  %sum = vector.reduction <add>, %loaded : vector<3xf32> into f32
  vector.print %sum : f32 punctuation <comma>
  vector.print str "and\n"
  %steps = vector.step : vector<4xindex>
  vector.print %steps : vector<4xindex>
  return
}
