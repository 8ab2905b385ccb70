#ifndef DATASETS_CANONICAL_SPLIT_RULE_H_
#define DATASETS_CANONICAL_SPLIT_RULE_H_

#include "datasets/split.h"

namespace augbench {

// Returns the rule as stored in a run: `standard` is expanded where it means cv:K.
template <class EntryOrDataset>
SplitRule CanonicalizeSplitRule(const SplitRule& rule, const EntryOrDataset& data) {
  const SplitRule resolved_rule = GetSplitScheme(rule, data).rule;
  return resolved_rule.kind == SplitRule::Kind::kFolds ? resolved_rule : rule;
}

}  // namespace augbench

#endif  // DATASETS_CANONICAL_SPLIT_RULE_H_
