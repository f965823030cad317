"""Vulkan: SPIR-V for any GPU that has compute shaders."""
