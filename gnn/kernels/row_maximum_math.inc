template <class L>
AUGBENCH_LANEWISE void FindMaximum(L lanes, const RowMaximum& args, int64_t row, int64_t column) {
  auto best = L::Splat(-FLT_MAX);
  auto best_index = L::Splat(-1);
  const int64_t first = args.matrix.offsets[row];
  for (int64_t entry = first; entry < args.matrix.offsets[row + 1]; ++entry) {
    if (args.values[entry] == 0) continue;
    const auto x = lanes.Load(args.input + args.matrix.columns[entry] * args.width + column);
    best_index =
        L::SelectIfPositive(x - best, L::Splat(static_cast<float>(entry - first)), best_index);
    best = L::Max(best, x);
  }
  const int64_t offset = row * args.width + column;
  lanes.Store(best_index, args.argmax + offset);
  lanes.Store(L::SelectIfPositive(best_index + L::Splat(1), best, L::Splat(0)), args.out + offset);
}

// Gathers from the rows whose maximum came from `source`, so that no two threads write one address.
template <class L>
AUGBENCH_LANEWISE void GatherGradient(L lanes, const RowMaximum& args, int64_t source,
                                      int64_t column) {
  auto sum = L::Splat(0);
  for (int64_t entry = args.transposed.offsets[source]; entry < args.transposed.offsets[source + 1];
       ++entry) {
    const int64_t row = args.transposed.columns[entry];
    const auto index_in_row = static_cast<float>(args.origin[entry] - args.matrix.offsets[row]);
    const auto index_difference =
        lanes.Load(args.argmax + row * args.width + column) - L::Splat(index_in_row);
    sum = sum + L::SelectIfPositive(index_difference * index_difference, L::Splat(0),
                                    lanes.Load(args.input + row * args.width + column));
  }
  lanes.Store(sum, args.out + source * args.width + column);
}

template <class L>
AUGBENCH_LANEWISE void RunRowMaximum(L lanes, const RowMaximum& args, int64_t row, int64_t column) {
  args.origin == nullptr ? FindMaximum(lanes, args, row, column)
                         : GatherGradient(lanes, args, row, column);
}
