"""Registers no Java toolchain, so that Bazel downloads none."""

def rules_java_dependencies():
    pass

def rules_java_toolchains():
    pass
