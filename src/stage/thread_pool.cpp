#include <algorithm>

#include <hackles/stage/thread_pool.hpp>

namespace hackles::stage {
namespace {

/// Spins a while before it sleeps: the next phase of a step comes sooner than a thread can wake.
std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  constexpr int spins = 2000;
  for (int i = 0; i < spins && value.load() == old; ++i) {
    std::this_thread::yield();
  }
  value.wait(old);
  return value.load();
}

}  // namespace

ThreadPool::ThreadPool(std::size_t threads) : count_(std::max<std::size_t>(threads, 1)) {
  for (std::size_t index = 1; index < count_; ++index) {
    threads_.emplace_back(&ThreadPool::work, this, index);
  }
}

ThreadPool::~ThreadPool() {
  task_ = nullptr;
  ++rounds_;
  rounds_.notify_all();
  std::ranges::for_each(threads_, &std::thread::join);
}

void ThreadPool::run(std::size_t pieces, Task& task) {
  task_ = &task;
  pieces_ = pieces;
  busy_ = static_cast<std::uint32_t>(threads_.size());
  ++rounds_;
  rounds_.notify_all();
  do_share(0);
  for (std::uint32_t left = busy_; left != 0;) {
    left = await_change(busy_, left);
  }
}

void ThreadPool::work(std::size_t index) {
  for (std::uint32_t round = await_change(rounds_, 0); task_ != nullptr;
       round = await_change(rounds_, round)) {
    do_share(index);
    --busy_;
    busy_.notify_one();
  }
}

void ThreadPool::do_share(std::size_t index) const {
  for (std::size_t piece = index; piece < pieces_; piece += count_) {
    task_->run(piece);
  }
}

}  // namespace hackles::stage
