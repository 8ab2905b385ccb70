// Applies an Activation with the random key of the current step.
class Activator {
 public:
  AUGBENCH_LANEWISE Activator(const Activation& activation, int64_t width)
      : nonlinearity_(activation.nonlinearity),
        threshold_(GetDropThreshold(activation.dropout)),
        scale_(1 / (1 - activation.dropout)),
        width_(static_cast<uint32_t>(width)),
        row_ids_(activation.row_ids) {
    if (threshold_ > 0) key_ = activation.rng.ResolveKey();
  }

  template <class L, class V>
  AUGBENCH_LANEWISE V Forward(L lanes, V x, int64_t row, int64_t column) const {
    if (nonlinearity_ == Nonlinearity::kRelu) x = lanes.Max(lanes.Splat(0), x);
    if (nonlinearity_ == Nonlinearity::kElu)
      x = lanes.SelectIfPositive(x, x, lanes.Exp(x) - lanes.Splat(1));
    if (nonlinearity_ == Nonlinearity::kTanh) x = lanes.Tanh(x);
    return ApplyDropout(lanes, x, row, column);
  }

  template <class L, class V>
  AUGBENCH_LANEWISE V Backward(L lanes, V gradient, V result, int64_t row, int64_t column) const {
    // The ReLU output is zero exactly where the gradient is, so the mask need not be resampled.
    if (nonlinearity_ == Nonlinearity::kRelu) {
      return lanes.SelectIfPositive(result, gradient * lanes.Splat(scale_), lanes.Splat(0));
    }
    if (nonlinearity_ == Nonlinearity::kElu) {
      gradient = lanes.SelectIfPositive(result, gradient,
                                        gradient + gradient * result / lanes.Splat(scale_));
    }
    if (nonlinearity_ == Nonlinearity::kTanh)
      gradient = gradient - gradient * result * result / lanes.Splat(scale_ * scale_);
    return ApplyDropout(lanes, gradient, row, column);
  }

  template <class L>
  AUGBENCH_LANEWISE void Run(L lanes, const Activate& args, int64_t row, int64_t column) const {
    const int64_t offset = row * args.width + column;
    auto x = lanes.Load(args.input + offset);
    if (args.bias != nullptr) x = x + lanes.Load(args.bias + column);
    lanes.Store(args.activated == nullptr
                    ? Forward(lanes, x, row, column)
                    : Backward(lanes, x, lanes.Load(args.activated + offset), row, column),
                args.out + offset);
  }

 private:
  template <class L, class V>
  AUGBENCH_LANEWISE V ApplyDropout(L lanes, V x, int64_t row, int64_t column) const {
    if (threshold_ == 0) return x;
    const auto id = static_cast<uint32_t>(row_ids_ == nullptr ? row : row_ids_[row]);
    const uint32_t element = id * width_ + static_cast<uint32_t>(column);
    return lanes.ApplyRandomMask(x * lanes.Splat(scale_), key_, element, threshold_);
  }

  Nonlinearity nonlinearity_;
  uint32_t threshold_;
  float scale_;
  uint32_t width_;
  const int32_t* row_ids_;
  RandomKey key_;
};
