"""Builds CUDA code under --config=cuda."""

load("@torch//:nvcc.bzl", "HOST_COMPILER", "NVCC")

def if_cuda(with_cuda, without_cuda = []):
    return select({"//tools/bazel:cuda": with_cuda, "//conditions:default": without_cuda})

CUDA_ONLY = if_cuda([], ["//tools/bazel:incompatible"])

_NVCC_OPTIONS = [
    "-std=c++20",
    "-O3",
    "--extended-lambda",
    "--Werror=all-warnings",
    "-Xcompiler=-fPIC,-Wall,-Wextra,-Werror",
    # Machine code for Ampere, Ada and Hopper; the driver compiles the PTX for Turing and Blackwell.
    "-gencode=arch=compute_75,code=compute_75",
    "-gencode=arch=compute_80,code=sm_80",
    "-gencode=arch=compute_90,code=sm_90",
]

def _cuda_object_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".pic.o")
    headers = [dep[CcInfo].compilation_context.headers for dep in ctx.attr.deps]
    ctx.actions.run(
        executable = NVCC,
        arguments = _NVCC_OPTIONS + ["-ccbin", HOST_COMPILER, "-I.", "-c", ctx.file.src.path, "-o", output.path],
        inputs = depset([ctx.file.src], transitive = headers),
        outputs = [output],
        use_default_shell_env = True,
        mnemonic = "CudaCompile",
        progress_message = "Compiling %{input}",
    )
    return [DefaultInfo(files = depset([output]))]

cuda_object = rule(
    doc = "Compiles one .cu file to an object for a cc_library's `srcs`.",
    implementation = _cuda_object_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "src": attr.label(allow_single_file = [".cu"], mandatory = True),
    },
)
