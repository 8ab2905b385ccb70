#ifndef GNN_BASE_SETTINGS_H_
#define GNN_BASE_SETTINGS_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace augbench {

using SettingValue = std::variant<bool, int64_t, double, std::string>;

// Values by option name. Resolved settings hold every option of a run's model and method, each with
// the type of its default.
using Settings = std::map<std::string, SettingValue, std::less<>>;

// Typed getters for resolved settings.
inline bool GetBool(const Settings& s, const std::string& key) { return std::get<bool>(s.at(key)); }
inline int64_t GetInt(const Settings& s, const std::string& key) {
  return std::get<int64_t>(s.at(key));
}
inline double GetDouble(const Settings& s, const std::string& key) {
  return std::get<double>(s.at(key));
}
inline const std::string& GetString(const Settings& s, const std::string& key) {
  return std::get<std::string>(s.at(key));
}

// Merges two settings; `first` takes precedence on a duplicate key. A model and a method never
// share an option name, because ResolveCell rejects such a pair.
inline Settings JoinSettings(Settings first, const Settings& second) {
  first.insert(second.begin(), second.end());
  return first;
}

// The declaration of one setting.
struct Option {
  std::string name;
  SettingValue default_value;  // the default, which also fixes the type
  std::string help;
  double min = 0;  // inclusive bounds, for numbers
  double max = std::numeric_limits<double>::max();
  std::vector<std::string> choices;  // the valid values, for text
  // For a model's option that is newer than stored runs: the value that those runs implicitly had.
  // Resolved settings omit the option at this value, so their run keys stay the same.
  std::optional<SettingValue> implicit_value;
  // For a model with a choice of loaders: those that read the option. Empty if all do.
  std::vector<std::string> loaders;
};

// The metadata of a model or a method.
struct Description {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  // A method's defaults for options of the model, such as `epochs`.
  Settings overrides;
  // Per-dataset defaults, which take precedence over the above.
  std::map<std::string, Settings, std::less<>> by_dataset;
  // A method's defaults per model and dataset, keyed like "gcn/cora", with the highest precedence.
  std::map<std::string, Settings, std::less<>> by_model_and_dataset;
  // Approximate cost per epoch, relative to gcn or to vanilla, for ordering runs and estimating
  // time.
  double cost = 1;
  // The search space of `tune`: candidate values per option.
  std::map<std::string, std::vector<SettingValue>, std::less<>> tuning;
  // Increment when this component's mathematics changes, so that its stored runs are not reused.
  int64_t results_version = 0;
};

}  // namespace augbench

#endif  // GNN_BASE_SETTINGS_H_
