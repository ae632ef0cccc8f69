#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

#include <hackles/core/workers.hpp>

namespace hackles::stage {

/// Stands in for an engine's job system. The calling thread is one of its workers, and each piece
/// goes to the same thread every time, which finds its data in its own cache.
class ThreadPool final : public Workers {
 public:
  explicit ThreadPool(std::size_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  std::size_t count() const override { return count_; }
  void run(std::size_t pieces, Task& task) override;

 private:
  void work(std::size_t index);
  void do_share(std::size_t index) const;

  std::size_t count_;
  Task* task_ = nullptr;  ///< Null tells the threads to end.
  std::size_t pieces_ = 0;
  std::atomic<std::uint32_t> rounds_ = 0;
  std::atomic<std::uint32_t> busy_ = 0;
  std::vector<std::thread> threads_;
};

}  // namespace hackles::stage
