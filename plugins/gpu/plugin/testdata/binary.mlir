// RUN: outpass opt --allow-unregistered-dialect --split-input-file --verify-diagnostics --gpu-module-to-binary=format=bin %s | FileCheck %s

// CHECK: gpu.binary @m <#gpu.select_object<0 : i64>> [#gpu.object<#test.target, bin = "code of m">]
gpu.module @m <#gpu.select_object<0>> [#test.target] {
}

// -----

// expected-error@+1 {{no target attributes}}
gpu.module @m {
}

// -----

// expected-error@+1 {{no plugin in this process can compile}}
gpu.module @m [#nvvm.target] {
}
