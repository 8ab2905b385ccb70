// Every rule moves a weight by (a * mean gradient + b * gradient) / (c * root mean square +
// epsilon).
class OptimizerMath {
 public:
  AUGBENCH_LANEWISE explicit OptimizerMath(const OptimizerStep& args)
      : weights_(args.weights),
        means_(args.means),
        squares_(args.squares),
        gradient_scale_(args.gradient_scale == nullptr ? 1 : *args.gradient_scale),
        gradient_coefficient_(args.learning_rate) {
    if (args.rule == UpdateRule::kRmsProp) return;
    square_rate_ = 0.001F;
    root_scale_ = 1 / sqrtf(ComputeBiasCorrection(square_rate_, *args.steps_taken + 1));
    const float step_size =
        args.learning_rate / ComputeBiasCorrection(kMeanRate, *args.steps_taken + 1);
    gradient_coefficient_ = args.rule == UpdateRule::kNadam ? step_size * kMeanRate : 0;
    mean_coefficient_ = step_size - gradient_coefficient_;
  }

  template <class L>
  AUGBENCH_LANEWISE void UpdateWeights(L lanes, const OptimizerStep::Segment& segment,
                                       int64_t index) const {
    const int64_t offset = segment.first + index;
    const auto weight = lanes.Load(weights_ + offset);
    const auto gradient = lanes.Load(segment.gradient + index) * L::Splat(gradient_scale_) +
                          L::Splat(segment.weight_decay) * weight;
    auto mean = lanes.Load(means_ + offset);
    auto square = lanes.Load(squares_ + offset);
    mean = mean + L::Splat(kMeanRate) * (gradient - mean);
    square = square + L::Splat(square_rate_) * (gradient * gradient - square);
    const auto numerator =
        L::Splat(mean_coefficient_) * mean + L::Splat(gradient_coefficient_) * gradient;
    const auto denominator = L::Sqrt(square) * L::Splat(root_scale_) + L::Splat(kEpsilon);
    lanes.Store(mean, means_ + offset);
    lanes.Store(square, squares_ + offset);
    lanes.Store(weight - numerator / denominator, weights_ + offset);
  }

 private:
  static constexpr float kMeanRate = 0.1F;  // 1 - beta1
  static constexpr float kEpsilon = 1e-8F;

  // Returns 1 - beta^steps for beta = 1 - `rate`, avoiding cancellation.
  static AUGBENCH_LANEWISE float ComputeBiasCorrection(float rate, int32_t steps) {
    return -expm1f(static_cast<float>(steps) * log1pf(-rate));
  }

  float* weights_;
  float* means_;
  float* squares_;
  float gradient_scale_;
  float gradient_coefficient_;
  float mean_coefficient_ = 0;
  float square_rate_ = 0.01F;  // 1 - beta2
  float root_scale_ = 1;
};
