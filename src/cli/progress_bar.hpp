#pragma once

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <string>
#include <string_view>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <hackles/core/progress.hpp>
#include <hackles/core/text.hpp>

namespace hackles::cli {

/// Draws a bar on standard error if that is a terminal, and wipes it when destroyed.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { show(""); }

  /// Valid as long as the bar.
  Progress progress() {
    if (isatty(fileno(stderr)) == 0) {
      return {};
    }
    return [this](std::string_view phase, float done) {
      constexpr std::size_t width = 30;
      const auto percent = static_cast<std::size_t>(std::clamp(done, 0.0F, 1.0F) * 100.0F);
      const std::size_t filled = percent * width / 100;
      show(concat('[', std::string(filled, '#'), std::string(width - filled, '.'), "] ", percent,
                  "% ", phase));
    };
  }

 private:
  void show(std::string line) {
    if (line != shown_) {
      std::cerr << concat('\r', std::string(shown_.size(), ' '), '\r', line) << std::flush;
      shown_ = std::move(line);
    }
  }

  std::string shown_;
};

}  // namespace hackles::cli
