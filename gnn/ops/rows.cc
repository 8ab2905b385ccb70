#include "gnn/ops/rows.h"

#include <ATen/ops/empty.h>

#include <algorithm>
#include <span>

#include "gnn/kernels/move_rows.h"
#include "gnn/ops/autograd.h"
#include "gnn/runtime/launch.h"

namespace augbench {

namespace {

void LaunchMoveRows(const at::Tensor& x, const RowTerm& term, bool accumulate,
                    const at::Tensor& out) {
  const int64_t width = x.size(1);
  Launch(out, kernels::MoveRows{.input = GetDataPointer(x) + term.from.first * width,
                                .from = GetDataPointer<int32_t>(term.from.index),
                                .to = GetDataPointer<int32_t>(term.to.index),
                                .scale = GetDataPointer(term.scale),
                                .count = term.count,
                                .width = width,
                                .accumulate = accumulate,
                                .out = GetDataPointer(out) + term.to.first * width});
}

// Whether the first term copies all `height` input rows, and the others write only after those.
bool IsAppendOnly(const std::vector<RowTerm>& terms, int64_t height) {
  const RowTerm& first_term = terms.front();
  return first_term.count == height && !first_term.from.index.defined() &&
         !first_term.to.index.defined() && !first_term.scale.defined() &&
         std::all_of(terms.begin() + 1, terms.end(),
                     [&](const RowTerm& term) { return term.to.first >= height; });
}

// Runs the terms with source and destination swapped. A first term that copies the leading rows
// avoids zeroing them.
at::Tensor ComputeAssemblyGradient(at::Tensor gradient, const std::vector<RowTerm>& terms,
                                   int64_t height) {
  const RowTerm& first_term = terms.front();
  const int64_t copied =
      first_term.from.first == 0 && !first_term.from.index.defined() ? first_term.count : 0;
  const bool in_place = IsUniquelyOwned(gradient) && IsAppendOnly(terms, height);
  at::Tensor out = in_place ? gradient.narrow(0, 0, height)
                            : at::empty({height, gradient.size(1)}, gradient.options());
  if (copied < height) out.narrow(0, copied, height - copied).zero_();
  for (const RowTerm& term : std::span(terms).subspan(in_place ? 1 : 0)) {
    LaunchMoveRows(gradient, {term.count, term.to, term.from, term.scale}, &term != &first_term,
                   out);
  }
  return out;
}

}  // namespace

at::Tensor AssembleRows(const at::Tensor& x, std::vector<RowTerm> terms) {
  const int64_t height = terms.back().to.first + terms.back().count;
  const at::Tensor out = at::empty({height, x.size(1)}, x.options());
  int64_t written_count = 0;
  for (const RowTerm& term : terms) {
    const int64_t end = term.to.first + term.count;
    TORCH_CHECK(end <= height && (term.to.first == written_count || end <= written_count),
                "the term for output rows [", term.to.first, ", ", end, ") is out of order");
    LaunchMoveRows(x, term, /*accumulate=*/end <= written_count, out);
    written_count = std::max(written_count, end);
  }
  return AttachBackward(
      out, {x}, [terms = std::move(terms), rows = x.size(0)](at::Tensor gradient) {
        return std::vector{ComputeAssemblyGradient(std::move(gradient), terms, rows)};
      });
}

at::Tensor GatherRows(const at::Tensor& x, const at::Tensor& index) {
  return AssembleRows(x, {{.count = index.numel(), .from = {.index = index}}});
}

at::Tensor ScaleRows(const at::Tensor& x, const at::Tensor& scale) {
  return AssembleRows(x, {{.count = x.size(0), .scale = scale}});
}

}  // namespace augbench
