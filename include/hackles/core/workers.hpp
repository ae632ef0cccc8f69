#pragma once

#include <cstddef>

namespace hackles {

/// Work in numbered pieces, which may run in any order and at once.
class Task {
 public:
  virtual void run(std::size_t piece) = 0;

 protected:
  ~Task() = default;
};

/// The host's parallel-for. Hackles starts no threads of its own.
class Workers {
 public:
  /// How many pieces can run at once. It must not change.
  virtual std::size_t count() const = 0;

  /// Calls `task.run` once for each piece below `pieces`, and returns when all have returned.
  virtual void run(std::size_t pieces, Task& task) = 0;

 protected:
  ~Workers() = default;
};

/// Calls `work(piece)` for each piece below `pieces`: through `workers`, or here if that is null.
template <class Work>
void parallel_for(Workers* workers, std::size_t pieces, Work&& work) {
  if (workers == nullptr || pieces < 2) {
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      work(piece);
    }
    return;
  }
  struct Wrapped final : Task {
    explicit Wrapped(Work& its_work) : work(its_work) {}
    void run(std::size_t piece) override { work(piece); }
    Work& work;
  } task(work);
  workers->run(pieces, task);
}

}  // namespace hackles
