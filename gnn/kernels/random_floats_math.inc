class FloatSampler {
 public:
  AUGBENCH_LANEWISE explicit FloatSampler(const RandomFloats& args) : args_(args) {
    const RandomKey key = args.rng.ResolveKey();
    for (int i = 0; i < 2 * kMaxAttempts; ++i) keys_[i] = key.Child(i);
  }

  template <class L>
  AUGBENCH_LANEWISE void SampleElement(L lanes, int64_t index) const {
    const auto counter = static_cast<uint32_t>(index);
    auto x = args_.distribution == Distribution::kUniform ? SampleUniform<L>(0, counter)
                                                          : SampleNormal<L>(0, counter);
    if (args_.distribution == Distribution::kTruncatedNormal) {
      for (int next = 1; next <= kMaxAttempts; ++next) {
        const auto excess = x * x - L::Splat(4);
        x = L::SelectIfPositive(
            excess, next < kMaxAttempts ? SampleNormal<L>(next, counter) : L::Splat(0), x);
      }
    }
    lanes.Store(x * L::Splat(args_.scale), args_.out + index);
  }

 private:
  // One truncated sample in ten thousand is rejected this many times, and becomes 0.
  static constexpr int kMaxAttempts = 3;

  template <class L>
  AUGBENCH_LANEWISE typename L::V SampleUniform(int stream, uint32_t counter) const {
    return (L::GenerateInteger(keys_[stream], counter) + L::Splat(0.5F)) * L::Splat(0x1p-23F);
  }

  // Box-Muller transform.
  template <class L>
  AUGBENCH_LANEWISE typename L::V SampleNormal(int attempt, uint32_t counter) const {
    const auto radius = L::Sqrt(L::Splat(-2) * L::Log(SampleUniform<L>(2 * attempt, counter)));
    return radius * L::Cos(L::Splat(2 * M_PI) * SampleUniform<L>(2 * attempt + 1, counter));
  }

  RandomFloats args_;
  RandomKey keys_[2 * kMaxAttempts];
};
