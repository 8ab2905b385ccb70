#include "benchmarks/runner/scheduler.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <thread>
#include <vector>

#include "gnn/base/parallel.h"

namespace augbench {
namespace {

class Scheduler {
 public:
  Scheduler(std::span<const size_t> groups, std::span<const int> concurrency_limits, int cores,
            FitsInMemory fit)
      : groups_(groups), cores_(cores), fit_(fit), queue_(groups.size()) {
    std::iota(queue_.begin(), queue_.end(), 0);
    for (const int concurrency : concurrency_limits)
      devices_.push_back({.concurrency = concurrency});
    // Assign workers round-robin, so that even a few tasks use every device.
    for (int round = 0; round < std::ranges::max(concurrency_limits); ++round) {
      for (size_t device = 0; device < concurrency_limits.size(); ++device) {
        if (round < concurrency_limits[device] && workers_.size() < groups.size()) {
          workers_.emplace_back().device = device;
        }
      }
    }
  }

  void RunTasks(absl::FunctionRef<AttemptResult(const Attempt&)> work) {
    std::vector<std::jthread> threads;
    threads.reserve(workers_.size());
    for (Worker& worker : workers_) threads.emplace_back([&, work] { RunWorker(worker, work); });
  }

 private:
  struct Device {
    int concurrency = 0;
    int running = 0;
    std::map<size_t, int> reduced_limits;  // concurrency limits of groups that ran out of memory
  };

  struct Worker {
    size_t device = 0;
    std::optional<size_t> task;
    bool is_runnable = true;  // false while it waits for capacity, and after it exits
    std::atomic<int> cores = 1;
  };

  void RunWorker(Worker& worker, absl::FunctionRef<AttemptResult(const Attempt&)> work) {
    const ScopedThreadCount thread_count_scope(worker.cores);
    Device& device = devices_[worker.device];
    std::unique_lock lock(mutex_);
    while (const std::optional<size_t> task = WaitForTask(worker, lock)) {
      const bool alone = GetConcurrencyLimit(device, *task) == 1;
      worker.task = task;
      const int running_at_start = ++device.running;
      lock.unlock();
      const AttemptResult end = work({.task = *task, .device = worker.device, .alone = alone});
      lock.lock();
      if (end == AttemptResult::kOutOfMemory) {
        // Concurrent tasks may have failed too; reduce the limit once per out-of-memory event.
        const int too_many = std::max(running_at_start, device.running);
        device.reduced_limits[groups_[*task]] =
            std::clamp(too_many - 1, 1, GetConcurrencyLimit(device, *task));
        queue_.push_front(*task);
      }
      if (end == AttemptResult::kDeferred) queue_.push_back(*task);
      stopped_ |= end == AttemptResult::kStopAll;
      worker.task.reset();
      --device.running;
      changed_.notify_all();
    }
  }

  // A worker exits once the queue is empty. A requeued task is retried by the worker that requeued
  // it.
  std::optional<size_t> WaitForTask(Worker& worker, std::unique_lock<std::mutex>& lock) {
    while (!stopped_ && !queue_.empty()) {
      const size_t task = queue_.front();
      worker.is_runnable = HasCapacity(worker.device, task);
      DistributeCores();
      if (worker.is_runnable) {
        queue_.pop_front();
        changed_.notify_all();
        return task;
      }
      changed_.wait(lock);
    }
    worker.is_runnable = false;
    DistributeCores();
    return std::nullopt;
  }

  int GetConcurrencyLimit(const Device& device, size_t task) const {
    const auto reduced_limits = device.reduced_limits.find(groups_[task]);
    return reduced_limits == device.reduced_limits.end() ? device.concurrency
                                                         : reduced_limits->second;
  }

  // Checks the concurrency limits of the new task and of all running tasks, and their total memory.
  bool HasCapacity(size_t device_index, size_t task) const {
    const Device& device = devices_[device_index];
    const auto allows = [&](size_t other) {
      return device.running < GetConcurrencyLimit(device, other);
    };
    if (!allows(task)) return false;
    std::vector<size_t> together = {groups_[task]};
    for (const Worker& worker : workers_) {
      if (!worker.task) continue;
      if (worker.device == device_index && !allows(*worker.task)) return false;
      together.push_back(groups_[*worker.task]);
    }
    return together.size() == 1 || fit_(together);
  }

  void DistributeCores() {
    auto remaining_worker_count =
        static_cast<int>(std::ranges::count(workers_, true, &Worker::is_runnable));
    int left = cores_;
    for (Worker& worker : workers_) {
      if (!worker.is_runnable) continue;
      const int share = std::max(1, left / remaining_worker_count--);
      worker.cores.store(share, std::memory_order_relaxed);
      left -= share;
    }
  }

  std::span<const size_t> groups_;
  int cores_;
  FitsInMemory fit_;
  std::mutex mutex_;  // guards all below
  std::condition_variable changed_;
  std::deque<size_t> queue_;
  std::vector<Device> devices_;
  std::deque<Worker> workers_;
  bool stopped_ = false;
};

}  // namespace

void ScheduleTasks(std::span<const size_t> groups, std::span<const int> concurrency_limits,
                   int cores, FitsInMemory fit,
                   absl::FunctionRef<AttemptResult(const Attempt&)> work) {
  Scheduler(groups, concurrency_limits, cores, fit).RunTasks(work);
}

}  // namespace augbench
