// Branchless insertion sort: each entry is swapped with every smaller value in the sorted slots.
template <class L>
AUGBENCH_LANEWISE void SelectLargest(L lanes, const TopNeighbors& args, int64_t row,
                                     int64_t channel) {
  constexpr int kKept = TopNeighbors::kKept;
  typename L::V largest[kKept];
  typename L::V indices[kKept];
  for (int slot = 0; slot < kKept; ++slot) {
    largest[slot] = L::Splat(0);
    indices[slot] = L::Splat(-1);
  }
  const int64_t first = args.matrix.offsets[row];
  for (int64_t entry = first; entry < args.matrix.offsets[row + 1]; ++entry) {
    auto value = L::Splat(args.values[entry]) *
                 lanes.Load(args.input + args.matrix.columns[entry] * args.width + channel);
    auto index = L::Splat(static_cast<float>(entry - first));
    for (int slot = 0; slot < kKept; ++slot) {
      const auto slot_value = largest[slot];
      const auto slot_index = indices[slot];
      const auto difference = value - slot_value;
      largest[slot] = L::SelectIfPositive(difference, value, slot_value);
      indices[slot] = L::SelectIfPositive(difference, index, slot_index);
      value = L::SelectIfPositive(difference, slot_value, value);
      index = L::SelectIfPositive(difference, slot_index, index);
    }
  }
  for (int slot = 0; slot < kKept; ++slot) {
    const int64_t offset = (row * kKept + slot) * args.width + channel;
    lanes.Store(largest[slot], args.largest + offset);
    lanes.Store(indices[slot], args.indices + offset);
  }
}

template <class L>
AUGBENCH_LANEWISE void ScatterGradient(L lanes, const TopNeighbors& args, int64_t row,
                                       int64_t channel) {
  const int64_t first = args.matrix.offsets[row];
  for (int64_t entry = first; entry < args.matrix.offsets[row + 1]; ++entry) {
    auto gradient = L::Splat(0);
    for (int slot = 0; slot < TopNeighbors::kKept; ++slot) {
      const int64_t offset = (row * TopNeighbors::kKept + slot) * args.width + channel;
      const auto index_difference =
          lanes.Load(args.indices + offset) - L::Splat(static_cast<float>(entry - first));
      gradient = L::SelectIfPositive(index_difference * index_difference, gradient,
                                     lanes.Load(args.gradient + offset));
    }
    lanes.Store(gradient * L::Splat(args.values[entry]),
                args.entry_gradient + entry * args.width + channel);
  }
}

template <class L>
AUGBENCH_LANEWISE void RankRow(L lanes, const TopNeighbors& args, int64_t row, int64_t channel) {
  args.gradient == nullptr ? SelectLargest(lanes, args, row, channel)
                           : ScatterGradient(lanes, args, row, channel);
}
