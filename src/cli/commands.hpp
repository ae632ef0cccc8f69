#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/stage/audit.hpp>

/// Each prints its result on standard output.
namespace hackles::cli {

/// An input, and who is added to it.
struct CastRequest {
  std::string input;
  std::optional<int> guards;
  int fearful = 0;
  int zombies = 0;
  bool hunter = false;
  bool intruder = false;
  std::optional<stage::PlayStyle> style;
  std::optional<double> seconds;
  std::optional<std::uint64_t> seed;
};

struct RunRequest : CastRequest {
  double fps = 30.0;
  int threads = 1;
  std::string save;
  std::string load;
  std::string record;
  bool json = false;
  std::string svg;
  std::vector<std::string> trees;
  std::vector<std::string> whys;
};

struct AuditRequest : CastRequest {
  stage::AuditOptions options;
  std::optional<int> threads;
  bool json = false;
  std::string heat_maps;
};

struct WhyRequest {
  std::string input;
  std::string actor;
  double at = 0.0;
};

struct BakeRequest {
  std::string input;
  std::string output;
  std::string svg;
};

struct CrtRequest {
  std::string input;
  std::string output;
  std::string preset = "access_tuner";
  float intensity = 1.0F;
  std::uint64_t seed = 1;
  double time = 0.0;
};

/// Opens the input, and puts the cast, the seed and the seconds into its scenario.
Result<stage::Production> produce(const CastRequest& request);

/// Refuses to write over the file that is being read.
Status write_output(const std::string& path, const std::string& input,
                    std::span<const std::byte> bytes);

Status run(const RunRequest& request);
Status why(const WhyRequest& request);
Status audit(const AuditRequest& request);
Status bake(const BakeRequest& request);
Status show_on_crt(const CrtRequest& request);
Status check(const std::string& file);
Status init(const std::string& brain);
Status schema(const std::string& kind);
Status reference();

}  // namespace hackles::cli
