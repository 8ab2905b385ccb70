// Adds the addend and the bias to `sum`, applies the activation and stores the output.
template <class L, class V>
AUGBENCH_LANEWISE void ApplyEpilogue(L lanes, V sum, const Spmm& args, const Activator& activator,
                                     int64_t row, int64_t column) {
  const int64_t offset = row * args.width + column;
  if (args.addend != nullptr) sum = sum + lanes.Load(args.addend + offset);
  if (args.bias != nullptr) sum = sum + lanes.Load(args.bias + column);
  lanes.Store(activator.Forward(lanes, sum, row, column), args.out + offset);
}
