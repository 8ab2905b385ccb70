"""Bazel's WORKSPACE suffix loads this name."""

JDK_BUILD_TEMPLATE = ""
