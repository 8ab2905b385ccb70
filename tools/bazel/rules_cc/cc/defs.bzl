"""The part of rules_cc that Bazel's own tools load."""

cc_toolchain = native.cc_toolchain  # buildifier: disable=native-cc-toolchain
cc_toolchain_suite = native.cc_toolchain_suite  # buildifier: disable=native-cc-toolchain-suite
