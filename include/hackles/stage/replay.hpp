#pragma once

#include <filesystem>

#include <hackles/recording/recorder.hpp>
#include <hackles/recording/recording.hpp>
#include <hackles/stage/stage.hpp>

namespace hackles::stage {

/// A recorder that knows the figures' names. Give it a `capture` after each frame.
Result<Recorder> recorder_for(const Stage& stage, const RecorderOptions& options = {});

/// Whether the file starts as a recording does.
bool is_recording(const std::filesystem::path& path);

Result<Recording> read_recording(const std::filesystem::path& path);

}  // namespace hackles::stage
