func.func @main() {
  %x = arith.constant dense<[200, 7]> : vector<2xi8>
  %y = arith.constant dense<[100, 2]> : vector<2xi8>
  %mean = "wrong.mean"(%x, %y) : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  %wide = arith.extui %mean : vector<2xi8> to vector<2xi32>
  vector.print %wide : vector<2xi32>
  return
}
