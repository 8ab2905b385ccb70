#include "tools/cli/console.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "benchmarks/runner/memory.h"
#include "benchmarks/text/formatting.h"
#include "indicators/progress_bar.hpp"

namespace augbench {
namespace {

std::string FormatEstimatedTime(const StudyPlanned& planned) {
  if (!planned.estimated_time) return "";
  return absl::StrCat("This takes up to about ", FormatRoundedDuration(*planned.estimated_time),
                      "; --budget sets a deadline.\n");
}

bool IsLong(const TimeEstimate& estimate, int core_count) {
  return absl::Seconds(estimate.seconds / core_count) > absl::Hours(1);
}

void PrintRunCounts(const RunsPlanned& planned, const std::string& store_path) {
  for (const auto& [dataset, notes] : planned.notes) {
    for (const std::string& note : notes)
      std::cerr << SanitizeLine(absl::StrCat(dataset, ": ", note)) << '\n';
  }
  std::cerr << "Runs to do: " << planned.pending_count << ". Already in " << store_path << ": "
            << planned.stored_count << ".\n";
  if (planned.oversized_count > 0) {
    std::cerr << "Too large for " << FormatGigabytes(planned.memory_bytes)
              << " of memory, and so refused: " << planned.oversized_count
              << ". --dry-run shows what each cell needs.\n";
  }
  if (IsLong(planned.time, planned.core_count))
    std::cerr << FormatTimeEstimate(planned.time, planned.core_count);
}

}  // namespace

void PrintError(std::string_view message) {
  const auto append_line = [](std::string* out, std::string_view line) {
    *out += SanitizeLine(line);
  };
  std::cerr << "augbench: " << absl::StrJoin(absl::StrSplit(message, "\n  "), "\n  ", append_line)
            << '\n';
}

void WarnOfFormulas(std::string_view path, std::span<const std::string> ids,
                    std::span<const std::string> class_names, bool exact_ids) {
  std::vector<std::string> formulas;
  for (const auto names : {ids, class_names})
    std::ranges::copy_if(names, std::back_inserter(formulas), IsSpreadsheetFormula);
  if (formulas.empty()) return;
  PrintError(absl::StrCat(
      path, ": a spreadsheet would run ", formulas.size(),
      " of the ids and labels as formulas, such as ", SanitizeLine(formulas.front(), 40),
      exact_ids ? ". They are written exactly, so do not open this file in one"
                : ". They are written with a leading ' and will not join to the "
                  "input; --exact-ids writes them exactly"));
}

void PrintDownload(const ProgressEvent& event) {
  if (const auto* download = std::get_if<DownloadStarted>(&event))
    std::cerr << "Downloading " << download->dataset << '\n';
}

ProgressDisplay::ProgressDisplay(const RunProgress& progress, Style style, std::ostream& out)
    : progress_(progress),
      thread_(style == Style::kBar ? &ProgressDisplay::PrintBar : &ProgressDisplay::PrintLines,
              this, std::ref(out)) {}

ProgressDisplay::~ProgressDisplay() {
  const std::scoped_lock lock(mutex_);
  done_ = true;
  done_changed_.notify_one();
}

void ProgressDisplay::UpdateProgress(const RunProgress& progress) {
  const std::scoped_lock lock(mutex_);
  progress_ = progress;
  update_time_ = absl::Now() - start_;
}

ProgressDisplay::Snapshot ProgressDisplay::WaitForSnapshot(absl::Duration timeout) {
  std::unique_lock lock(mutex_);
  done_changed_.wait_for(lock, absl::ToChronoMilliseconds(timeout), [&] { return done_; });
  return {done_, progress_.fraction, FormatProgress(progress_, update_time_, absl::Now() - start_)};
}

void ProgressDisplay::PrintLines(std::ostream& out) {
  for (Snapshot snapshot = {}; !snapshot.done;) {
    snapshot =
        WaitForSnapshot(std::clamp((absl::Now() - start_) / 5, absl::Seconds(3), absl::Minutes(5)));
    out << snapshot.text << '\n' << std::flush;
  }
}

void ProgressDisplay::PrintBar(std::ostream& out) {
  namespace option = indicators::option;
  constexpr size_t kSteps = 100;
  indicators::ProgressBar bar(option::BarWidth(20), option::MaxProgress(kSteps),
                              option::Stream(out));
  for (Snapshot snapshot = {}; !snapshot.done;) {
    snapshot = WaitForSnapshot(absl::Milliseconds(200));
    // The library pads to the width of standard output, which may be a file.
    bar.set_option(option::PostfixText(snapshot.text + "\x1b[K"));
    // A completed progress bar prints a newline, which must happen only once.
    const auto steps = static_cast<size_t>(snapshot.fraction * kSteps);
    bar.set_progress(snapshot.done ? steps : std::min(steps, kSteps - 1));
  }
  if (!bar.is_completed()) bar.mark_as_completed();
}

std::string FormatProgress(const RunProgress& progress, absl::Duration update_time,
                           absl::Duration now) {
  std::string text = absl::StrCat(progress.finished_count, "/", progress.total_count,
                                  progress.role == Role::kTrial ? " trials, " : " runs, ");
  if (progress.failed_count > 0) absl::StrAppend(&text, progress.failed_count, " failed, ");
  absl::StrAppend(&text, FormatRoundedDuration(now));
  if (progress.fraction > 0 && progress.finished_count < progress.total_count)
    absl::StrAppend(&text, ", about ", FormatRoundedDuration(update_time / progress.fraction - now),
                    " left");
  return text;
}

std::string FormatTimeEstimate(const TimeEstimate& estimate, int core_count) {
  const auto format = [&](double seconds) {
    return FormatRoundedDuration(absl::Seconds(seconds / core_count));
  };
  std::string text = absl::StrCat("Rough time: ", format(estimate.seconds), " on ", core_count,
                                  core_count == 1 ? " CPU core.\n" : " CPU cores.\n");
  if (!IsLong(estimate, core_count)) return text;
  text += "That is over an hour. The costliest cells:\n";
  for (const auto& [name, seconds] : estimate.costliest_cells)
    absl::StrAppend(&text, "  ", SanitizeLine(name), ": ", format(seconds), "\n");
  return text;
}

std::string FormatStudyPlan(const StudyPlanned& planned) {
  std::string text;
  for (const std::string& note : planned.notes) absl::StrAppend(&text, SanitizeLine(note), "\n");
  absl::StrAppend(&text, "Initial candidates:\n  ",
                  absl::StrJoin(planned.initial_candidates, "\n  "),
                  "\nMethods: ", absl::StrJoin(planned.methods, ", "),
                  "; compared on splits by the rule ", planned.outer_split, ".\n");
  return text + FormatEstimatedTime(planned);
}

ProgressCallback MakeProgressPrinter(const std::string& store_path) {
  return [store_path, display = std::make_shared<std::optional<ProgressDisplay>>()](
             const ProgressEvent& event) {
    if (const auto* progress = std::get_if<RunProgress>(&event)) {
      using enum ProgressDisplay::Style;
      if (progress->finished_count == 0)
        display->emplace(*progress, isatty(STDERR_FILENO) ? kBar : kLines, std::cerr);
      (*display)->UpdateProgress(*progress);
    } else if (const auto* runs = std::get_if<RunsPlanned>(&event)) {
      PrintRunCounts(*runs, store_path);
    } else if (const auto* study = std::get_if<StudyPlanned>(&event)) {
      for (const std::string& note : study->notes) std::cerr << SanitizeLine(note) << '\n';
      std::cerr << FormatEstimatedTime(*study);
    } else if (const auto* step = std::get_if<StudyProgress>(&event)) {
      std::cerr << FormatRoundedDuration(step->elapsed) << ": " << step->message << '\n';
    } else {
      PrintDownload(event);
    }
  };
}

}  // namespace augbench
