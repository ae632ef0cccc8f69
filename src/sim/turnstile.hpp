#pragma once

#include <atomic>

namespace hackles::sim {

/// Lets one thread at a time through, from its construction to its destruction.
class Turnstile {
 public:
  explicit Turnstile(std::atomic_flag& is_taken) : is_taken_(&is_taken) {
    while (is_taken.test_and_set(std::memory_order_acquire)) {
      is_taken.wait(true, std::memory_order_relaxed);
    }
  }
  Turnstile(const Turnstile&) = delete;
  Turnstile& operator=(const Turnstile&) = delete;

  ~Turnstile() {
    is_taken_->clear(std::memory_order_release);
    is_taken_->notify_one();
  }

 private:
  std::atomic_flag* is_taken_;
};

}  // namespace hackles::sim
