"""Declares kernels, which have a CPU form and a CUDA form."""

load("//tools/bazel:cuda.bzl", "CUDA_ONLY", "cuda_object", "if_cuda")

def kernel(name, uses = []):
    """Declares the library NAME from NAME.h, NAME_cpu.cc, NAME_cuda.cu and any NAME_math.inc.

    Args:
      name: the stem of the files.
      uses: kernels whose header and mathematics this one includes.
    """
    native.cc_library(
        name = name + "_headers",
        hdrs = [name + ".h"],
        textual_hdrs = native.glob([name + "_math.inc"], allow_empty = True),
        deps = [":kernel"] + [used + "_headers" for used in uses],
    )
    cuda_object(
        name = name + "_cuda",
        src = name + "_cuda.cu",
        deps = [":cuda_lanes", name + "_headers"],
        target_compatible_with = CUDA_ONLY,
    )
    native.cc_library(
        name = name,
        srcs = [name + "_cpu.cc"] + if_cuda([name + "_cuda"]),
        copts = ["-fno-math-errno"],
        deps = [":cpu_lanes", name + "_headers"] + if_cuda(["@torch//:cuda_runtime"]),
    )
