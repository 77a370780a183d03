version: 1
summary: Compiles a program for `outpass run` on a Vulkan device.
backend: vulkan
steps:
  - include: test-vulkan-runner-pipeline
