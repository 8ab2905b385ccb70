// One row of EdgeSoftmax, for the heads that `lanes` covers from `head` on.
template <class L>
class AttentionRow {
 public:
  using V = typename L::V;

  AUGBENCH_LANEWISE AttentionRow(L lanes, const EdgeSoftmax& args, int64_t row, int64_t head)
      : center_(lanes.Load(args.scores + head +
                           (2 * int64_t{args.matrix.columns[args.matrix.offsets[row]]} + 1) *
                               args.heads)),
        lanes_(lanes),
        args_(args),
        row_(row),
        head_(head),
        first_(args.matrix.offsets[row] + Warp::GetLaneIndex()),
        last_(args.matrix.offsets[row + 1]) {}

  // The forward pass is SubtractMaximum, an elementwise exponential, and NormalizeWeights. The
  // steps are separate so that a CPU can compute the exponentials in full vectors.
  AUGBENCH_LANEWISE void SubtractMaximum() const {
    V max_logit = L::Splat(kDropped);
    for (int64_t e = first_; e < last_; e += Warp::kSize) {
      const V logit = ComputeLogit(e);
      lanes_.Store(logit, args_.weights + GetOffset(e));
      max_logit = L::Max(max_logit, logit);
    }
    max_logit = Warp::Max(max_logit);
    TransformWeights([&](V logit) AUGBENCH_LAMBDA { return logit - max_logit; });
  }

  AUGBENCH_LANEWISE void NormalizeWeights() const {
    V total = L::Splat(0);
    for (int64_t e = first_; e < last_; e += Warp::kSize) total = total + LoadWeight(e);
    const V scale = L::Splat(1) / Warp::Sum(total);
    TransformWeights([&](V weight) AUGBENCH_LAMBDA { return weight * scale; });
  }

  template <class Function>
  AUGBENCH_LANEWISE void TransformWeights(const Function& function) const {
    for (int64_t e = first_; e < last_; e += Warp::kSize)
      lanes_.Store(function(LoadWeight(e)), args_.weights + GetOffset(e));
  }

  AUGBENCH_LANEWISE void Backward() const {
    V mean = L::Splat(0);
    for (int64_t e = first_; e < last_; e += Warp::kSize)
      mean = mean + LoadWeight(e) * LoadGradient(e);
    mean = Warp::Sum(mean);

    V total = L::Splat(0);
    for (int64_t e = first_; e < last_; e += Warp::kSize) {
      const V slope = L::SelectIfPositive(ComputeScore(e), L::Splat(1), L::Splat(kAttentionSlope));
      const V gradient = LoadWeight(e) * (LoadGradient(e) - mean) * slope;
      lanes_.Store(gradient, args_.logit_gradient + GetOffset(e));
      total = total + gradient;
    }
    total = Warp::Sum(total);
    if (Warp::GetLaneIndex() == 0) lanes_.Store(total, args_.center_gradient + GetOffset(row_));
  }

 private:
  static constexpr float kDropped = -1e30F;

  AUGBENCH_LANEWISE int64_t GetOffset(int64_t index) const { return index * args_.heads + head_; }
  AUGBENCH_LANEWISE V LoadWeight(int64_t e) const {
    return lanes_.Load(args_.weights + GetOffset(e));
  }
  AUGBENCH_LANEWISE V LoadGradient(int64_t e) const {
    return lanes_.Load(args_.weight_gradient + GetOffset(e));
  }
  AUGBENCH_LANEWISE V ComputeScore(int64_t e) const {
    return center_ + lanes_.Load(args_.scores + GetOffset(2 * int64_t{args_.matrix.columns[e]}));
  }
  AUGBENCH_LANEWISE V ComputeLogit(int64_t e) const {
    const V score = ComputeScore(e);
    const V logit = L::Max(score, score * L::Splat(kAttentionSlope));
    if (args_.kept == nullptr) return logit;
    return L::SelectIfPositive(L::Splat(args_.kept[e]), logit, L::Splat(kDropped));
  }

  V center_;
  L lanes_;
  const EdgeSoftmax& args_;
  int64_t row_;
  int64_t head_;
  int64_t first_;
  int64_t last_;
};
