#include <array>
#include <fstream>

#include <hackles/stage/files.hpp>
#include <hackles/stage/replay.hpp>

namespace hackles::stage {

Result<Recorder> recorder_for(const Stage& stage, const RecorderOptions& options) {
  Result<Recorder> recorder = Recorder::create(stage.simulation(), options);
  for (std::size_t i = 0; recorder && i < stage.figures().size(); ++i) {
    recorder->name(ActorId{i}, stage.figures()[i].role.name);
  }
  return recorder;
}

bool is_recording(const std::filesystem::path& path) {
  std::array<char, 8> start{};
  return check_file(path) &&
         std::ifstream(path, std::ios::binary).read(start.data(), start.size()) &&
         Recording::recognises(std::as_bytes(std::span(start)));
}

Result<Recording> read_recording(const std::filesystem::path& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) {
    return bytes.error();
  }
  Result<Recording> recording = Recording::read(std::as_bytes(std::span(*bytes)));
  return recording ? recording : recording.error().in(path.string());
}

}  // namespace hackles::stage
