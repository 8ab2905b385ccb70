package(default_visibility = ["//visibility:public"])

# With conda-forge's libtorch the glob is empty: its headers are on the compiler's own path.
cc_library(
    name = "torch",
    hdrs = glob(
        ["include/**/*.h"],
        allow_empty = True,
    ),
    includes = ["include"],
    linkopts = [
        "-L%{torch}/lib",
        "-Wl,-rpath,%{torch}/lib",
        "-ltorch_cpu",
        "-lc10",
    ],
)

cc_library(
    name = "cuda_runtime",
    hdrs = glob(
        ["toolkit/**/*.h*"],
        allow_empty = True,
    ),
    includes = ["toolkit"],
    linkopts = [
        "-L%{toolkit}/lib",
        "-Wl,-rpath,%{toolkit}/lib",
        "-lcudart",
    ],
)

cc_library(
    name = "torch_cuda",
    # libtorch_cuda registers its operators when it is loaded, whether or not we name a symbol.
    linkopts = [
        "-Wl,--push-state,--no-as-needed,-ltorch_cuda,--pop-state",
        "-lc10_cuda",
    ],
    deps = [
        ":cuda_runtime",
        ":torch",
    ],
)
