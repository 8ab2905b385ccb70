// RowLoss for as many rows as `L` has lanes. Successive classes lie `kStride` floats apart.
template <class L, int64_t kStride>
struct RowLossMath {
  using V = typename L::V;

  static AUGBENCH_LANEWISE V LoadClass(const float* row, int64_t c) {
    return L().Load(row + c * kStride);
  }
  static AUGBENCH_LANEWISE void StoreClass(V x, float* row, int64_t c) {
    L().Store(x, row + c * kStride);
  }

  // Writes the probabilities and returns the log of their normalizer.
  static AUGBENCH_LANEWISE V Softmax(const float* logits, int64_t classes, float* out) {
    V max_logit = LoadClass(logits, 0);
    for (int64_t c = 1; c < classes; ++c) max_logit = L::Max(max_logit, LoadClass(logits, c));
    V total = L::Splat(0);
    for (int64_t c = 0; c < classes; ++c) {
      const V weight = L::Exp(LoadClass(logits, c) - max_logit);
      StoreClass(weight, out, c);
      total = total + weight;
    }
    const V scale = L::Splat(1) / total;
    for (int64_t c = 0; c < classes; ++c) StoreClass(LoadClass(out, c) * scale, out, c);
    return max_logit + L::Log(total);
  }

  // The pointers in `args` address these rows' first class; `args.rows` still counts all rows.
  static AUGBENCH_LANEWISE void Run(const RowLoss& args) {
    const V inverse_count = L::Splat(1.0F / static_cast<float>(args.rows));
    const V normalizer = Softmax(args.logits, args.classes, args.gradient);
    V loss = L::Splat(0);
    if (args.kind == LossKind::kCrossEntropy) {
      V mass = L::Splat(0);
      for (int64_t c = 0; c < args.classes; ++c) mass = mass + LoadClass(args.other, c);
      for (int64_t c = 0; c < args.classes; ++c) {
        loss = loss + LoadClass(args.other, c) * (normalizer - LoadClass(args.logits, c));
        StoreClass((LoadClass(args.gradient, c) * mass - LoadClass(args.other, c)) * inverse_count,
                   args.gradient, c);
      }
    } else if (args.kind == LossKind::kEntropy) {
      for (int64_t c = 0; c < args.classes; ++c) {
        loss = loss + LoadClass(args.gradient, c) * (normalizer - LoadClass(args.logits, c));
      }
      for (int64_t c = 0; c < args.classes; ++c) {
        StoreClass(LoadClass(args.gradient, c) * (normalizer - LoadClass(args.logits, c) - loss) *
                       inverse_count,
                   args.gradient, c);
      }
    } else if (args.kind == LossKind::kDivergence) {
      const V shift = Softmax(args.other, args.classes, args.other_gradient) - normalizer;
      for (int64_t c = 0; c < args.classes; ++c) {
        loss = loss + LoadClass(args.gradient, c) *
                          (LoadClass(args.logits, c) - LoadClass(args.other, c) + shift);
      }
      for (int64_t c = 0; c < args.classes; ++c) {
        const V p = LoadClass(args.gradient, c);
        StoreClass(p * (LoadClass(args.logits, c) - LoadClass(args.other, c) + shift - loss) *
                       inverse_count,
                   args.gradient, c);
        StoreClass((LoadClass(args.other_gradient, c) - p) * inverse_count, args.other_gradient, c);
      }
    }
    L().Store(loss, args.losses);
  }
};
