"""Repositories for the compiler and libraries of the environment that `bazelw` creates."""

def _get_environment(ctx, variable = "AUGBENCH_ENV"):
    prefix = ctx.getenv(variable)
    if not prefix:
        fail("run Bazel through ./bazelw, which creates the build environment")
    return prefix

def _conda_repository_impl(ctx):
    prefix = _get_environment(ctx)
    abseil = [
        "-l" + file.basename.removeprefix("lib").removesuffix(".so")
        for file in ctx.path(prefix + "/lib").readdir(watch = "no")
        if file.basename.startswith("libabsl_") and file.basename.endswith(".so")
    ]
    ctx.template("BUILD", Label(":conda.BUILD"), {
        "%{abseil}": " ".join(sorted(abseil)),
        "%{linker_directory}": _get_environment(ctx, "AUGBENCH_BAZEL_ENV") + "/bin",
        "%{prefix}": prefix,
    })

conda_repository = repository_rule(implementation = _conda_repository_impl)

def _torch_repository_impl(ctx):
    prefix = _get_environment(ctx)
    torch = ctx.getenv("AUGBENCH_TORCH") or prefix
    if not ctx.path(torch + "/lib/libtorch_cpu.so").exists:
        fail("AUGBENCH_TORCH=%s is not a wheel's `torch` directory: it has no lib/libtorch_cpu.so" % torch)
    if torch != prefix:
        ctx.symlink(torch + "/include", "include")

    nvcc_prefix, toolkit = "", ""
    if ctx.getenv("AUGBENCH_CUDA"):
        if not ctx.path(torch + "/lib/libtorch_cuda.so").exists:
            fail("--config=cuda needs a CUDA build of libtorch, which %s is not" % torch)
        nvcc_prefix = _get_environment(ctx, "AUGBENCH_NVCC_ENV")
        toolkit = nvcc_prefix + "/targets/x86_64-linux"
        ctx.symlink(toolkit + "/include", "toolkit")
    ctx.file("nvcc.bzl", "NVCC = %r\nHOST_COMPILER = %r\n" % (nvcc_prefix + "/bin/nvcc", nvcc_prefix + "/bin/g++"))
    ctx.template("BUILD", Label(":torch.BUILD"), {"%{toolkit}": toolkit, "%{torch}": torch})

torch_repository = repository_rule(implementation = _torch_repository_impl)
