#include <algorithm>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "cases.hpp"

namespace {

std::string duration_text(double seconds) {
  using hackles::concat;
  using hackles::Fixed;
  return seconds < 1e-3 ? concat(Fixed{seconds * 1e6, seconds < 1e-6 ? 3 : 2}, " us")
                        : concat(Fixed{seconds * 1e3, 2}, " ms");
}

/// Shows progress on standard error, and ends with a Markdown table of each peer's time over ours.
/// Of several repetitions, the median counts. A benchmark with a counter called "score" measures
/// behaviour: that is tabled in place of its time.
class RatioReporter final : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) { SetOutputStream(&std::cerr); }

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const std::string& name = run.run_name.function_name;
      const std::size_t slash = name.rfind('/');
      if (const auto score = run.counters.find("score"); score != run.counters.end()) {
        scores_[name.substr(0, slash)][name.substr(slash + 1)] = score->second.value;
      } else if (run.run_type == Run::RT_Iteration && !run.error_occurred) {
        seconds_[name.substr(0, slash)][name.substr(slash + 1)].push_back(
            (run.run_name.time_type.empty() ? run.cpu_accumulated_time
                                            : run.real_accumulated_time) /
            static_cast<double>(run.iterations));
      }
      if (run.run_type == Run::RT_Iteration && name.ends_with("/hackles") &&
          run.counters.size() > run.counters.count("score")) {
        counters_[name] = run.counters;
      }
      failed_ = failed_ || run.error_occurred;
    }
  }

  void Finalize() override {
    std::cout << "\n| Workload and case | Hackles | Peer | Peer's time | Peer / Hackles |\n"
              << "|---|--:|---|--:|--:|\n";
    for (const auto& [name, contenders] : seconds_) {
      const auto ours = contenders.find("hackles");
      if (ours == contenders.end()) {
        continue;
      }
      const std::string row = "| " + name + " | " + duration_text(median(ours->second)) + " | ";
      for (const auto& [peer, times] : contenders) {
        if (peer != "hackles") {
          std::cout << row << peer << " | " << duration_text(median(times)) << " | " << std::fixed
                    << std::setprecision(2) << median(times) / median(ours->second) << "x |\n";
        }
      }
      std::cout << (contenders.size() == 1 ? row + "| | |\n" : "");
    }
    print_scores();
    std::cout << "\n| Benchmark | Also measured |\n|---|---|\n";
    for (const auto& [name, counters] : counters_) {
      std::cout << "| " << name << " |" << std::defaultfloat << std::setprecision(4);
      for (const auto& [key, counter] : counters) {
        std::cout << ' ' << key << '=' << counter.value;
      }
      std::cout << " |\n";
    }
  }

  bool failed() const { return failed_; }

 private:
  void print_scores() const {
    std::cout << "\n| Behaviour and case | Hackles | Baseline | Baseline's | Hackles / baseline |\n"
              << "|---|--:|---|--:|--:|\n"
              << std::defaultfloat << std::setprecision(3);
    for (const auto& [name, contenders] : scores_) {
      const auto ours = contenders.find("hackles");
      if (ours != contenders.end() && contenders.size() == 1) {
        std::cout << "| " << name << " | " << ours->second << " | | | |\n";
      }
      for (const auto& [baseline, score] : contenders) {
        if (ours != contenders.end() && baseline != "hackles") {
          std::cout << "| " << name << " | " << ours->second << " | " << baseline << " | " << score
                    << " | " << ours->second / score << " |\n";
        }
      }
    }
  }

  static double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
  }

  std::map<std::string, std::map<std::string, std::vector<double>>> seconds_;
  std::map<std::string, std::map<std::string, double>> scores_;
  std::map<std::string, benchmark::UserCounters> counters_;
  bool failed_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  const bool wants_format = std::any_of(argv, argv + argc, [](std::string_view argument) {
    return argument.starts_with("--benchmark_format") || argument.starts_with("--benchmark_list");
  });
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  for (const auto registrar : hackles::bench::Workload::all()) {
    registrar();
  }
  RatioReporter reporter;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(wants_format ? nullptr : &reporter);
  benchmark::Shutdown();
  return matched == 0 || reporter.failed() ? 1 : 0;
}
