version: 1
summary: Runs a program as it is written, in the checking interpreter.
plugins: [core, memref, gpu, reference]
backend: reference
steps: []
