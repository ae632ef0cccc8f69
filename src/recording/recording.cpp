#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include <hackles/world/level_file.hpp>

#include "recording/playhead.hpp"

namespace hackles {
namespace recording {
namespace {

/// Half the millisecond to which times are rounded.
constexpr Seconds time_slack = 0.00051;

Cone within_limits(Cone cone) {
  auto hold = [](float& member, const Field& field) {
    member = std::clamp(member, static_cast<float>(field.low), static_cast<float>(field.high));
  };
  Cone::fields(cone, hold);
  return cone;
}

/// Moves each pose of `scene` that share of the way to its next sample, unless it jumps there.
void blend_poses(Scene& scene, const std::map<ActorId, Pose>& next, Seconds gap, float share) {
  constexpr Seconds teleport_speed = 25.0;
  for (RecordedActor& actor : scene.actors) {
    const auto found = next.find(actor.id);
    if (found != next.end() && static_cast<Seconds>(glm::distance(
                                   actor.pose.feet, found->second.feet)) < teleport_speed * gap) {
      actor.pose.feet = glm::mix(actor.pose.feet, found->second.feet, share);
      actor.pose.facing =
          direction_or(glm::mix(actor.pose.facing, found->second.facing, share), actor.pose.facing);
    }
  }
}

std::string label_of(const Identity& who) {
  return who.name.empty() ? concat('#', number(who.id)) : std::string(who.name);
}

}  // namespace
}  // namespace recording

struct Recording::Parts {
  using Op = recording::Op;
  using Track = recording::Track;
  using Playhead = recording::Playhead;

  struct Key {
    Seconds time = 0.0;
    std::size_t offset = 0;
  };

  recording::Restorer restorer(const recording::Row& row, const Playhead& head) const {
    return {row, texts, head.lead()};
  }

  Status read_header(std::span<const std::byte>& bytes) {
    const std::size_t magic = std::min(bytes.size(), recording::format.magic.size());
    Reader sizes(bytes.subspan(magic));
    detail::EnvelopeHeader header;
    sizes(header);
    const std::size_t after =
        sizes.ok() && header.size < sizes.rest().size() ? sizes.rest().size() - header.size : 0;
    const auto payload = unseal(recording::format, bytes.first(bytes.size() - after));
    if (!payload) {
      return payload.error();
    }
    bytes = bytes.last(after);
    Reader reader(*payload);
    reader(space);
    if (!reader.ok() || !check_fields(space)) {
      return corrupt(recording::format, "its axes or unit make no sense");
    }
    Result<LevelFile> file = read_level(reader.rest());
    if (!file) {
      return file.error().in("the recording's level");
    }
    level = std::make_shared<const Level>(std::move(file->level));
    mesh = std::move(file->mesh);
    return {};
  }

  /// Joins the chunks that are whole, and says what is wrong with the next.
  std::string_view join_chunks(std::span<const std::byte> bytes) {
    stream.reserve(bytes.size());
    while (!bytes.empty()) {
      Reader reader(bytes);
      std::uint32_t size = 0;
      std::uint64_t sum = 0;
      reader(size, sum);
      if (!reader.ok() || size > reader.rest().size()) {
        return "is cut short";
      }
      const std::span<const std::byte> payload = reader.rest().first(size);
      if (checksum(payload) != sum) {
        return "is damaged";
      }
      stream.insert(stream.end(), payload.begin(), payload.end());
      bytes = reader.rest().subspan(size);
    }
    return {};
  }

  /// Plays the whole stream, to list what is in it. It is cut where it breaks the format.
  std::string_view index() {
    Playhead head;
    Playhead::Step step{Op::step};
    for (recording::Unpacker bytes(stream); bytes.left() > 0;) {
      const std::size_t offset = stream.size() - bytes.left();
      const Seconds lead = head.lead();
      if (!head.advance(bytes, step)) {
        stream.resize(offset);
        return "is damaged";
      }
      end = head.time();
      if (step.op == Op::key) {
        keys.push_back({end, offset});
        if (head.lead() != lead) {
          rewinds.push_back({end, end - head.lead()});
        }
      }
      take_note(head, step);
    }
    return step.op == Op::end ? "" : "is cut short";
  }

  void take_note(const Playhead& head, const Playhead::Step& step) {
    const Playhead::Tracks& seat = head.seats[step.seat];
    const auto who = [&](const recording::Row& row) { return restorer(row, head).one<Identity>(); };
    if (step.op == Op::text) {
      texts.push_back(step.text);
    } else if (step.op == Op::event && !head.loose.empty() &&
               head.loose[0] < names(EventKind{}).size()) {
      append_in_order(events, restorer(head.loose, head).one<Event>());
    } else if (step.op == Op::shot) {
      append_in_order(shots, restorer(head.loose, head).one<Shot>());
    } else if (step.op == Op::leave) {
      see_off(who(head.loose).id);
    } else if (step.op == Op::track && step.track == Track::identity) {
      greet(who(seat[number(Track::identity)]));
    } else if (step.op == Op::track && step.track == Track::tension) {
      tensions.push_back({restorer(seat[number(Track::tension)], head).one<Tension>(), end,
                          who(seat[number(Track::identity)]).id});
    }
  }

  /// Rounding, or a forged file, must not break the order.
  template <class Timed>
  void append_in_order(std::vector<Timed>& list, Timed item) const {
    item.time = std::clamp(item.time, list.empty() ? 0.0 : list.back().time, end);
    list.push_back(item);
  }

  void greet(const Identity& who) {
    std::vector<std::size_t>& stays = stays_of[who.id];
    if (stays.empty() || std::isfinite(cast[stays.back()].until)) {
      stays.push_back(cast.size());
      cast.push_back({who, end, static_cast<Seconds>(infinity)});
    }
    static_cast<Identity&>(cast[stays.back()]) = who;
  }

  void see_off(ActorId id) {
    if (const auto stays = stays_of.find(id); stays != stays_of.end()) {
      cast[stays->second.back()].until = std::min(cast[stays->second.back()].until, end);
    }
  }

  Pose pose_in(const Playhead::Tracks& seat, const Playhead& head) const {
    Pose pose = restorer(seat[number(Track::pose)], head).one<Pose>();
    pose.facing = direction_or(pose.facing, Pose{}.facing);
    return pose;
  }

  RecordedActor actor_in(const Playhead::Tracks& seat, const Playhead& head) const {
    const auto track = [&](Track which) { return restorer(seat[number(which)], head); };
    const auto standing = track(Track::status).one<recording::Standing>();
    RecordedActor actor{track(Track::identity).one<Identity>(),
                        pose_in(seat, head),
                        standing.nature,
                        standing.state,
                        standing.reason,
                        track(Track::cones).all<Cone>(),
                        track(Track::beliefs).all<Belief>(),
                        track(Track::thoughts).all<Thought>(),
                        track(Track::path).all<Vec3>()};
    std::ranges::transform(actor.cones, actor.cones.begin(), recording::within_limits);
    actor.path.erase(actor.path.begin(),
                     actor.path.begin() + std::min<std::ptrdiff_t>(standing.waypoints_passed,
                                                                   std::ssize(actor.path)));
    if (!seat[number(Track::tension)].empty()) {
      actor.tension = track(Track::tension).one<Tension>();
    }
    return actor;
  }

  Scene scene_of(const Playhead& head, Seconds time) const {
    Scene scene{time, time - head.lead()};
    for (const Playhead::Tracks& seat : head.seats) {
      if (!seat[number(Track::identity)].empty()) {
        scene.actors.push_back(actor_in(seat, head));
      }
    }
    std::ranges::sort(scene.actors, {}, &RecordedActor::id);
    scene.doors = restorer(head.seats[0][number(Track::doors)], head).all<DoorState>();
    scene.doors.resize(std::min(scene.doors.size(), level->doors.size()));
    while (scene.doors.size() < level->doors.size()) {
      scene.doors.push_back(level->doors[static_cast<DoorId>(scene.doors.size())].initial);
    }
    return scene;
  }

  /// Plays on to the end of the next sample, and gives its time and poses.
  std::pair<Seconds, std::map<ActorId, Pose>> next_sample(recording::Unpacker& bytes,
                                                          Playhead& head,
                                                          Playhead::Step step) const {
    while (step.op != Op::sample && bytes.left() > 0 && head.advance(bytes, step)) {
    }
    std::pair<Seconds, std::map<ActorId, Pose>> next{head.time(), {}};
    while (bytes.left() > 0 && head.advance(bytes, step) && head.time() == next.first) {
    }
    for (const Playhead::Tracks& seat : head.seats) {
      next.second[restorer(seat[number(Track::identity)], head).one<Identity>().id] =
          pose_in(seat, head);
    }
    return next;
  }

  Space space;
  std::shared_ptr<const Level> level;
  std::optional<TriangleMesh> mesh;
  std::string flaw;
  std::vector<std::byte> stream;
  std::vector<std::string_view> texts{1};
  std::vector<Key> keys;
  Seconds end = 0.0;
  std::vector<Appearance> cast;
  std::map<ActorId, std::vector<std::size_t>> stays_of;
  std::vector<Event> events;
  std::vector<Shot> shots;
  std::vector<TensionSample> tensions;
  std::vector<Rewind> rewinds;
};

bool Recording::recognises(std::span<const std::byte> bytes) {
  return looks_like(recording::format, bytes);
}

Result<Recording> Recording::read(std::span<const std::byte> bytes) {
  auto parts = std::make_shared<Parts>();
  if (const Status status = parts->read_header(bytes); !status) {
    return status.error();
  }
  const std::string_view in_chunks = parts->join_chunks(bytes);
  const std::string_view in_stream = parts->index();
  if (const std::string_view flaw = in_chunks.empty() ? in_stream : in_chunks; !flaw.empty()) {
    parts->flaw = concat("the recording ", flaw, " after ", Fixed{parts->end}, " s");
  }
  for (Appearance& stay : parts->cast) {
    stay.until = std::min(stay.until, parts->end);
  }
  return Recording(std::move(parts));
}

Recording::Recording(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

const std::string& Recording::flaw() const { return parts_->flaw; }
const std::shared_ptr<const Level>& Recording::level() const { return parts_->level; }
const TriangleMesh* Recording::mesh() const { return parts_->mesh ? &*parts_->mesh : nullptr; }
Space Recording::space() const { return parts_->space; }
Seconds Recording::start() const { return parts_->keys.empty() ? end() : parts_->keys[0].time; }
Seconds Recording::end() const { return parts_->end; }
std::span<const Appearance> Recording::cast() const { return parts_->cast; }
std::span<const Event> Recording::events() const { return parts_->events; }
std::span<const Shot> Recording::shots() const { return parts_->shots; }
std::span<const TensionSample> Recording::tensions() const { return parts_->tensions; }
std::span<const Rewind> Recording::rewinds() const { return parts_->rewinds; }

Scene Recording::scene_at(Seconds time) const {
  const Parts& parts = *parts_;
  time = time > start() ? std::min(time, end()) : start();
  Parts::Playhead head;
  if (parts.keys.empty()) {
    return parts.scene_of(head, time);
  }
  const Seconds last = time + recording::time_slack;
  const Parts::Key& key = *(std::ranges::upper_bound(parts.keys, last, {}, &Parts::Key::time) - 1);
  recording::Unpacker bytes(std::span(parts.stream).subspan(key.offset));
  Parts::Playhead::Step step;
  Seconds sampled = key.time;
  while (bytes.left() > 0 && head.advance(bytes, step) && head.time() <= last) {
    sampled = step.op == recording::Op::sample ? head.time() : sampled;
  }
  Scene scene = parts.scene_of(head, time);
  const Seconds lead = head.lead();
  const auto [next_time, poses] = parts.next_sample(bytes, head, step);
  if (next_time > last && time > sampled && head.lead() == lead) {
    const Seconds gap = next_time - sampled;
    recording::blend_poses(scene, poses, gap, static_cast<float>((time - sampled) / gap));
  }
  return scene;
}

std::span<const Event> Recording::events(Seconds from, Seconds to) const {
  const auto after = [this](Seconds time) {
    return std::ranges::upper_bound(parts_->events, time + recording::time_slack, {}, &Event::time);
  };
  return {after(from), std::max(after(from), after(to))};
}

std::string Recording::name_of(ActorId id, Seconds time) const {
  const auto found = parts_->stays_of.find(id);
  if (found == parts_->stays_of.end()) {
    return recording::label_of({id});
  }
  const std::vector<std::size_t>& stays = found->second;
  const auto later =
      std::ranges::upper_bound(stays, time + recording::time_slack, {},
                               [this](std::size_t stay) { return parts_->cast[stay].from; });
  return recording::label_of(parts_->cast[later == stays.begin() ? *later : *(later - 1)]);
}

Result<Appearance> Recording::find(std::string_view name, Seconds time) const {
  const Scene scene = scene_at(time);
  const Appearance* absent = nullptr;
  std::vector<std::string_view> known;
  for (const Appearance& stay : std::views::reverse(parts_->cast)) {
    if (recording::label_of(stay) != name && concat('#', number(stay.id)) != name) {
      continue;
    }
    const RecordedActor* actor = scene.find(stay.id);
    if (actor != nullptr && actor->serial == stay.serial &&
        stay.from <= scene.time + recording::time_slack) {
      return stay;
    }
    absent = &stay;
  }
  if (absent != nullptr) {
    return fail(in_quotes(name), " is not there at ", Fixed{time}, " s, but from ",
                Fixed{absent->from}, " to ", Fixed{absent->until}, " s");
  }
  for (const RecordedActor& actor : scene.actors) {
    known.insert(known.end(), actor.name.empty() ? 0 : 1, actor.name);
  }
  return fail("nobody is called ", in_quotes(name),
              known.empty() ? "; an actor without a name goes by his id, as in \"#17\""
                            : suggest(name, known));
}

}  // namespace hackles
