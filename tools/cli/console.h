// Errors, warnings and progress, on standard error.

#ifndef TOOLS_CLI_CONSOLE_H_
#define TOOLS_CLI_CONSOLE_H_

#include <condition_variable>
#include <mutex>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "absl/time/clock.h"
#include "benchmarks/api/client.h"

namespace augbench {

// Keeps line breaks that are followed by an indent. Any other came from user input and is replaced.
void PrintError(std::string_view message);

// Warns if the CSV file at `path` has an id or a label that is either escaped or unsafe.
void WarnOfFormulas(std::string_view path, std::span<const std::string> ids,
                    std::span<const std::string> class_names, bool exact_ids);

// A ProgressCallback that prints DownloadStarted events and ignores the others.
void PrintDownload(const ProgressEvent& event);

// Displays the progress of runs from its own thread, so that runs never wait for output.
class ProgressDisplay {
 public:
  enum class Style : uint8_t {
    kLines,  // for a log: lines at growing intervals
    kBar,    // for a terminal
  };

  ProgressDisplay(const RunProgress& progress, Style style, std::ostream& out);
  ~ProgressDisplay();

  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  // Thread-safe.
  void UpdateProgress(const RunProgress& progress);

 private:
  struct Snapshot {
    bool done;
    double fraction;
    std::string text;
  };

  // Waits for `timeout`, or until destruction starts.
  Snapshot WaitForSnapshot(absl::Duration timeout);
  void PrintLines(std::ostream& out);
  void PrintBar(std::ostream& out);

  absl::Time start_ = absl::Now();
  std::mutex mutex_;  // guards the next three
  RunProgress progress_;
  absl::Duration update_time_;
  bool done_ = false;
  std::condition_variable done_changed_;
  std::jthread thread_;  // last, so that it starts after the other members and ends before them
};

// For example, "12/40 runs, 1 failed, 35s, about 1m20s left". `progress` was current at
// `update_time`. Both times count from the first run's start.
std::string FormatProgress(const RunProgress& progress, absl::Duration update_time,
                           absl::Duration now);

// Returns the wall-clock time, and if that is over an hour, the costliest cells.
std::string FormatTimeEstimate(const TimeEstimate& estimate, int core_count);

// Returns the notes, the initial candidates, the methods and any estimated time.
std::string FormatStudyPlan(const StudyPlanned& planned);

// Returns a callback that prints every event of one RunGrid or Tune call. Its destructor ends the
// progress display, so pass it as a temporary.
ProgressCallback MakeProgressPrinter(const std::string& store_path);

}  // namespace augbench

#endif  // TOOLS_CLI_CONSOLE_H_
