// The i-th move of MoveRows.
class RowMove {
 public:
  AUGBENCH_LANEWISE RowMove(const MoveRows& args, int64_t i)
      : from_(args.input + (args.from == nullptr ? i : args.from[i]) * args.width),
        to_(args.out + (args.to == nullptr ? i : args.to[i]) * args.width),
        scale_(args.scale == nullptr ? 1 : args.scale[i]),
        accumulate_(args.accumulate) {}

  template <class L>
  AUGBENCH_LANEWISE void Run(L lanes, int64_t column) const {
    const auto moved = L::Splat(scale_) * lanes.Load(from_ + column);
    lanes.Store(accumulate_ ? moved + lanes.Load(to_ + column) : moved, to_ + column);
  }

 private:
  const float* from_;
  float* to_;
  float scale_;
  bool accumulate_;
};
