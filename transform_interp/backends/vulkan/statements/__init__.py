"""The statements that only Vulkan has."""
