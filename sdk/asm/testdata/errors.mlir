// RUN: outpass opt --allow-unregistered-dialect --split-input-file --verify-diagnostics=only-expected %s

// expected-error@+1 {{expected ':', found the end of the input}}
"t.a"()

// -----
// expected-error@+1 {{%x is used, but not defined}}
"t.a"(%x, %y) : (i1, i1) -> ()
// -----
%x = "t.a"() : () -> i1
// expected-error@+1 {{%x is used as 'i8', but has type 'i1'}}
"t.a"(%x) : (i8) -> ()
// -----
"t.a"(%x) : (i8) -> ()
// expected-error@+1 {{%x has type 'i1', but was used as 'i8'}}
%x = "t.a"() : () -> i1
// -----
%x = "t.a"() : () -> i1
// expected-error@+1 {{%x is defined twice}}
"t.a"() ({ %x = "t.a"() : () -> i1 }) : () -> ()
// -----
%x:2 = "t.a"() : () -> (i1, i1)
// expected-error@+1 {{there is no %x#2}}
"t.a"(%x#2) : (i1) -> ()
// -----
// expected-error@+1 {{has 1 result(s), but 2 are named}}
%x, %y = "t.a"() : () -> i1
// -----
// expected-error@+1 {{no block ^gone}}
"t.a"() ({ "t.br"()[^gone] : () -> () }) : () -> ()
// -----
"t.a"() ({ ^a:
// expected-error@+1 {{already has a block}}
^a: }) : () -> ()
// -----
// expected-error@+1 {{write it in generic form}}
elsewhere.op
// -----
// expected-error@+1 {{the prefix 'spv.' is now 'spirv.'}}
spv.Return
// -----
// expected-error@+1 {{has no #builtin.thing}}
"t.a"() {a = #builtin.thing} : () -> ()
// -----
// expected-error@+1 {{the alias !later is not defined}}
"t.a"() : () -> !later
!later = i1
// -----
// expected-error@+1 {{the alias #never is never defined}}
"t.a"() : () -> () loc(#never)
// -----
#a = 1
// expected-error@+1 {{defined twice}}
#a = 2
// -----
// expected-error@+1 {{has 'a' twice}}
#a = {a, b, "a" = 1}
// -----
// expected-error@+1 {{out of range for the type 'i8'}}
#a = -129 : i8
// -----
// expected-error@+1 {{out of range for the type 'si8'}}
#a = 128 : si8
// -----
// expected-error@+1 {{needs a decimal point}}
#a = 1 : f32
// -----
// expected-error@+1 {{unknown escape}}
#a = "\q"
// -----
// expected-error@+1 {{no closing quote}}
#a = "open
// -----
// expected-error@+1 {{differ in shape}}
#a = dense<[[1], [2, 3]]> : tensor<2x2xi8>
// -----
// expected-error@+1 {{3 bytes are neither one element nor all}}
#a = dense<"0x010203"> : tensor<2xi16>
// -----
// expected-error@+1 {{a static shape}}
#a = dense<1> : tensor<?xi8>
// -----
// expected-error@+1 {{sparse index #1 is outside}}
#a = sparse<[[0], [4]], [1, 2]> : tensor<4xi8>
// -----
// expected-error@+1 {{this is not affine}}
#a = affine_map<(i, j) -> (i * j)>
// -----
// expected-error@+1 {{distinct[0] referred to 1}}
#a = [distinct[0]<1>, distinct[0]<2>]
// -----
// expected-error@+1 {{its layout has rank 2}}
!a = memref<4xf32, strided<[4, 1]>>
// -----
// expected-error@+1 {{sizes must be positive}}
!a = vector<0xf32>
// -----
// expected-error@+1 {{cannot be the element of a memref}}
!a = memref<2xtensor<f32>>
// -----
// expected-error@+1 {{brackets in here do not match}}
!a = !t.x<(]>
// -----
// expected-error@+1 {{four bytes for its alignment}}
{-# dialect_resources: { builtin: { a: "0x0300000001" } } #-}
// -----
// expected-error@+1 {{needs a dialect's prefix}}
module attributes {plain} {}
// -----
// expected-error@+1 {{needs at least one result}}
"builtin.unrealized_conversion_cast"() : () -> ()
