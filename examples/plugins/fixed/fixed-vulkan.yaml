version: 1
summary: Compiles a program that has fixed-point numbers for Vulkan.
steps:
  - canonicalize
  - convert-fixed-to-arith
  - include: vulkan
