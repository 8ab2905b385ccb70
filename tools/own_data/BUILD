package(default_visibility = ["//tools:__subpackages__"])
