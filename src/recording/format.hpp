#pragma once

#include <cstdint>

#include <hackles/core/envelope.hpp>
#include <hackles/recording/recording.hpp>

/// A recording is an envelope that holds the host's space and the level, and then chunks: a size, a
/// checksum, and whole operations. What changes lies in tracks, which are rows of whole numbers; an
/// operation gives only the differences from what a track last held.
namespace hackles::recording {

inline constexpr Format format{"\x89HKR\r\n\x1A\n", Recording::version, "recording",
                               "copy or record it again"};

/// Stored by number, so new ones go last. Times are in milliseconds.
enum class Op : std::uint8_t {
  text = 0,    ///< A size and bytes: the next string. String 0 is empty.
  step = 1,    ///< The time since the last step or sample. Only those with news follow.
  sample = 2,  ///< The same, but everyone follows.
  key = 3,     ///< The time, and its lead on the game's. All seats and tracks are emptied.
  join = 4,    ///< Adds a seat. Seat 0 is the world's, and always there.
  leave = 5,   ///< A seat, whose actor is gone.
  event = 6,   ///< A row.
  shot = 7,    ///< A row.
  end = 8,     ///< The recorder finished here.
  track = 16,  ///< Plus a `Track`: a seat and a row of differences.
};

/// Stored by number, so new ones go last. A reader skips those that it does not know.
enum class Track : std::uint8_t {
  identity,
  pose,
  status,
  cones,
  beliefs,
  thoughts,
  path,
  tension,
  doors
};
inline constexpr std::size_t track_count = number(Track::doors) + 1;

/// Steps to the unit.
inline constexpr float centimetres = 100.0F;
inline constexpr float hundredths = 100.0F;
inline constexpr float tenths = 10.0F;
inline constexpr float facing_steps = 200.0F;

struct Standing {
  Nature nature = Nature::person;
  std::string_view state{};
  Reason reason{};
  std::uint32_t waypoints_passed = 0;
};

/// Each lists a type's numbers once, for `Quantiser` and `Restorer` alike.
template <class T, class Plain>
concept Is = std::is_same_v<std::remove_const_t<T>, Plain>;

void numbers_of(Is<Identity> auto& self, auto& row) {
  row(self.id, self.serial, self.name, self.faction, self.brain);
  row.scaled(self.height, centimetres);
}

void numbers_of(Is<Vec3> auto& self, auto& row) { row.scaled(self, centimetres); }

void numbers_of(Is<DoorState> auto& self, auto& row) { row(self); }

void numbers_of(Is<Pose> auto& self, auto& row) {
  row.scaled(self.feet, centimetres);
  row.scaled(self.facing, facing_steps);
  row(self.stance, self.held, self.flashlight, self.hidden);
}

void numbers_of(Is<Reason> auto& self, auto& row) {
  row(self.cause, self.subject);
  row.scaled(self.metres, tenths);
  row.scaled(self.seconds, tenths);
}

void numbers_of(Is<Standing> auto& self, auto& row) {
  row(self.nature, self.state, self.waypoints_passed);
  numbers_of(self.reason, row);
}

void numbers_of(Is<Cone> auto& self, auto& row) {
  for (auto* member : {&self.range, &self.horizontal_angle, &self.vertical_angle, &self.yaw,
                       &self.pitch, &self.gain}) {
    row.scaled(*member, hundredths);
  }
}

void numbers_of(Is<Belief> auto& self, auto& row) {
  row.scaled(self.at, centimetres);
  row.scaled(self.meter, hundredths);
  row.scaled(self.confidence, hundredths);
  row(self.time, self.seen_at, self.called_at);
  row.scaled(self.velocity, tenths);
  row(self.target, self.awareness, self.source, self.nature, self.in_sight, self.held);
}

void numbers_of(Is<Thought> auto& self, auto& row) {
  row(self.verdict, self.alternative, self.text, self.time, self.slot, self.help, self.type,
      self.word);
}

void numbers_of(Is<Tension> auto& self, auto& row) {
  row.scaled(self.menace, hundredths);
  row(self.phase);
}

/// The kind comes first, so that a reader can tell one that it does not know.
void numbers_of(Is<Event> auto& self, auto& row) {
  row(self.kind, self.actor, self.target, self.time, self.name, self.noise);
  row.scaled(self.at, centimetres);
  row.scaled(self.amount, hundredths);
  numbers_of(self.reason, row);
}

void numbers_of(Is<Shot> auto& self, auto& row) {
  row(self.time, self.actor, self.target, self.suppresses);
  row.scaled(self.at, centimetres);
}

}  // namespace hackles::recording
