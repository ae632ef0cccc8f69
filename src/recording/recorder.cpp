#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <hackles/director/director.hpp>
#include <hackles/recording/recorder.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/world/level_file.hpp>

#include "recording/quantiser.hpp"
#include "recording/seat.hpp"

namespace hackles {
namespace recording {
namespace {

Thought thought_of(const Consideration& fact, const ActorView& view) {
  Thought thought{fact.verdict, fact.alternative, fact.text, fact.time};
  const std::span<const Schema::Entry> entries = view.brain->schema().entries();
  const auto entry = std::ranges::lower_bound(entries, fact.slot, {}, &Schema::Entry::index);
  if (entry != entries.end()) {
    thought.slot = entry->name;
    thought.help = entry->help;
    thought.type = entry->type;
    thought.word = fact.verdict == Verdict::entered ? 0 : view.board->words()[entry->index];
  }
  return thought;
}

}  // namespace
}  // namespace recording

struct Recorder::Parts {
  using Op = recording::Op;
  using Track = recording::Track;
  using Seat = recording::Seat;

  explicit Parts(const RecorderOptions& its_options)
      : options(its_options),
        stream(options.memory),
        ready(options.memory),
        glossary(stream, options.memory),
        names(options.memory),
        seats(options.memory),
        world(options.memory),
        numbers(4096, options.memory),
        loose(recording::Quantiser::most_numbers, options.memory),
        found(options.memory),
        newsworthy(options.memory) {
    found.reserve(256);
  }

  void put(Op op, auto... counts) { stream.counts(number(op), counts...); }

  /// The numbers of what `make` turns each item into. New strings go to the stream at once.
  std::span<const std::uint32_t> quantise(const auto& items, std::span<const std::uint32_t> old,
                                          auto make) {
    numbers.resize(std::max(numbers.size(), items.size() * recording::Quantiser::most_numbers));
    recording::Quantiser quantiser(numbers.data(), old, glossary);
    for (const auto& item : items) {
      const auto& made = make(item);
      recording::numbers_of(made, quantiser);
    }
    return quantiser.row();
  }

  template <class Make = std::identity>
  void update(Seat& seat, Track track, const auto& items, Make make = {}) {
    recording::Row& old = seat.rows[number(track)];
    if (items.empty() && old.empty()) {
      return;
    }
    const std::span<const std::uint32_t> fresh = quantise(items, old, make);
    if (!std::ranges::equal(fresh, old)) {
      put(static_cast<Op>(number(Op::track) + number(track)), seat.index);
      stream.row(fresh, old);
    }
  }

  void announce(Op op, const auto& item) {
    const auto row = quantise(std::span(&item, 1), {}, std::identity{});
    put(op);
    loose.clear();
    stream.row(row, loose);
  }

  /// Gives a seat to each actor who is in view, and to nobody else.
  void match_seats() {
    auto seat = seats.begin();
    const auto vacate = [&] {
      if (seat->second.index != 0) {
        put(Op::leave, seat->second.index);
      }
      seat = seats.erase(seat);
    };
    for (const ActorView& view : views) {
      while (seat != seats.end() &&
             (seat->first < view.id ||
              (seat->first == view.id && seat->second.serial != view.serial))) {
        vacate();
      }
      if (seat == seats.end() || seat->first != view.id) {
        seat = seats.try_emplace(seat, view.id, options.memory);
        seat->second.serial = view.serial;
      }
      ++seat;
    }
    while (seat != seats.end()) {
      vacate();
    }
  }

  void start_afresh() {
    put(Op::key, written, recording::whole(lead * 1000.0));
    world.empty();
    seats_taken = 0;
    for (auto& [id, seat] : seats) {
      seat.empty();
      seat.index = 0;
    }
  }

  void sample_thoughts(Seat& seat, const ActorView& view, std::uint64_t stamp) {
    found.clear();
    if (view.thinks) {
      view.mind->deliberate(*game_time, found);
    }
    for (const Consideration& fact : found) {
      const Word word = fact.slot != no_row ? view.board->words()[fact.slot] : 0;
      stamp = recording::stamped(stamp, fact.text);
      stamp = recording::stamped(stamp, fact.alternative);
      stamp = recording::stamped(stamp, std::bit_cast<std::uint64_t>(fact.time) +
                                            (std::uint64_t{word} << 8U | number(fact.verdict)));
    }
    if (seat.is_stale(Track::thoughts, stamp)) {
      update(seat, Track::thoughts, found,
             [&view](const Consideration& fact) { return recording::thought_of(fact, view); });
    }
  }

  /// Thoughts cost most, so actors take turns with them unless there is news.
  void sample(Seat& seat, const ActorView& view, bool with_pose, bool has_news) {
    if (seat.index == 0) {
      put(Op::join);
      seat.index = ++seats_taken;
      with_pose = has_news = true;
    }
    const BrainIdentity* brain = view.brain != nullptr ? &view.brain->identity() : nullptr;
    const std::uint64_t stamp = recording::stamped(brain != nullptr ? brain->checksum : 1, brain);
    if (seat.is_stale(Track::identity, stamp)) {
      const auto name = names.find(view.id);
      update(seat, Track::identity,
             std::array{Identity{
                 view.id, view.serial, glossary.text_of(name != names.end() ? name->second : 0),
                 view.faction, brain != nullptr ? brain->name : std::string_view{}, view.height}});
    }
    if (with_pose) {
      Pose pose = view.pose;
      pose.facing = direction_or(pose.facing, Pose{}.facing);
      update(seat, Track::pose, std::array{pose});
    }
    update(seat, Track::status,
           std::array{
               recording::Standing{view.nature, view.state, view.reason, view.waypoints_passed}});
    const bool sees = view.cones != nullptr && view.nature == Nature::person;
    const std::span<const Cone> cones = sees ? view.cones->cones() : std::span<const Cone>{};
    if (seat.is_stale(Track::cones, checksum(std::as_bytes(cones)))) {
      update(seat, Track::cones, cones);
    }
    update(seat, Track::beliefs, view.beliefs);
    if (seat.is_stale(Track::path, number(view.move))) {
      update(seat, Track::path, view.waypoints, [](const Waypoint& each) { return each.at; });
    }
    if (has_news || (samples + seat.index) % 3 == 0) {
      sample_thoughts(seat, view, stamp);
    }
    update(seat, Track::tension, std::span(view.director, view.director != nullptr ? 1U : 0U),
           [](const Director& director) {
             return Tension{director.gauge().level(), director.phase()};
           });
  }

  /// Those who have changed state, so that a scene always agrees with the events.
  void find_newsworthy(std::span<const Event> events) {
    newsworthy.clear();
    for (const Event& event : events) {
      if (event.kind == EventKind::state) {
        newsworthy.push_back(event.actor);
      }
    }
    std::ranges::sort(newsworthy);
  }

  void note_news(const Simulation& simulation) {
    const Space space = simulation.options().space;
    for (Event event : simulation.events()) {
      event.at = space.point_in(event.at);
      announce(Op::event, event);
    }
    for (const Command& command : simulation.commands()) {
      if (const auto* fire = command.as<Fire>()) {
        announce(Op::shot, Shot{*game_time, command.actor, fire->target, space.point_in(fire->at)});
      } else if (const auto* burst = command.as<Suppress>()) {
        announce(Op::shot,
                 Shot{*game_time, command.actor, burst->target, space.point_in(burst->at), true});
      }
    }
  }

  void move_on(Op op) {
    const std::uint32_t now = std::max(written, recording::whole((*game_time + lead) * 1000.0));
    put(op, now - written);
    written = now;
  }

  /// Whether something that recurs is due, in which case it is not again for `period`.
  bool is_due(Seconds& next, Seconds period) const {
    const bool due = *game_time + lead >= next - 1e-6;
    next = due ? *game_time + lead + period : next;
    return due;
  }

  void capture(const Simulation& simulation) {
    const Seconds now = simulation.now();
    if (game_time && now < *game_time) {
      lead += *game_time - now + 1.0 / simulation.options().steps_per_second;
      next_key = 0.0;
    }
    game_time = now;
    const bool is_key = is_due(next_key, options.key_seconds);
    next_sample = is_key ? 0.0 : next_sample;
    const bool is_sample = is_due(next_sample, options.sample_seconds);
    if (is_sample || !simulation.events().empty() || !simulation.commands().empty()) {
      move_on(is_sample ? Op::sample : Op::step);
    }
    find_newsworthy(simulation.events());
    if (is_sample || !newsworthy.empty()) {
      simulation.view_actors(views);
      match_seats();
      if (is_key) {
        start_afresh();
      }
      sample_actors(is_sample);
    }
    if (is_sample) {
      update(world, Track::doors, simulation.doors());
    }
    note_news(simulation);
    constexpr std::size_t large_chunk = std::size_t{1} << 24U;
    if (is_due(next_chunk, options.chunk_seconds) || stream.bytes().size() > large_chunk) {
      seal();
    }
  }

  /// All of them, or else those who are new or have news.
  void sample_actors(bool all) {
    auto seat = seats.begin();
    auto news = newsworthy.begin();
    samples += all ? 1 : 0;
    for (const ActorView& view : views) {
      news = std::find_if(news, newsworthy.end(), [&view](ActorId id) { return id >= view.id; });
      const bool has_news = news != newsworthy.end() && *news == view.id;
      if (all || has_news || seat->second.index == 0) {
        sample(seat->second, view, all, has_news);
      }
      ++seat;
    }
  }

  void seal() {
    if (std::exchange(was_taken, false)) {
      ready.clear();
    }
    const std::span<const std::byte> payload = stream.bytes();
    if (!payload.empty()) {
      const auto size = static_cast<std::uint32_t>(payload.size());
      const std::uint64_t sum = checksum(payload);
      ready.raw(std::as_bytes(std::span(&size, 1)));
      ready.raw(std::as_bytes(std::span(&sum, 1)));
      ready.raw(payload);
      stream.clear();
    }
    // Room for a chunk in which everyone has much to tell.
    const std::size_t room = 4096 + 2048 * seats.size();
    stream.make_room(room);
    ready.make_room(room);
    newsworthy.reserve(4 * seats.size());
  }

  RecorderOptions options;
  recording::Packer stream;  ///< The chunk under way.
  recording::Packer ready;
  bool was_taken = false;
  recording::Glossary glossary;
  std::pmr::map<ActorId, std::uint32_t> names;
  std::pmr::map<ActorId, Seat> seats;
  Seat world;
  std::uint32_t samples = 0;
  std::uint32_t seats_taken = 0;  ///< Since the last key frame.

  std::optional<Seconds> game_time;  ///< Of the last capture.
  Seconds lead = 0.0;                ///< Of the recording's clock on the game's.
  std::uint32_t written = 0;         ///< The stream's time, in milliseconds.
  Seconds next_sample = 0.0;
  Seconds next_chunk = 0.0;
  Seconds next_key = 0.0;

  std::vector<ActorView> views;
  recording::Row numbers;
  recording::Row loose;
  std::pmr::vector<Consideration> found;
  std::pmr::vector<ActorId> newsworthy;
};

Result<Recorder> Recorder::create(const Simulation& simulation, const RecorderOptions& options) {
  Status status = options.memory != nullptr ? check_fields(options) : fail("memory is null");
  status = status && options.mesh != nullptr ? check(*options.mesh) : status;
  if (!status) {
    return status.error().in("recorder");
  }
  Writer header;
  header(simulation.options().space);
  header.append(write_level(simulation.level(), options.mesh));
  auto parts = std::make_unique<Parts>(options);
  parts->ready.raw(seal(recording::format, header.bytes()));
  return Recorder(std::move(parts));
}

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::name(ActorId id, std::string_view name) {
  parts_->names[id] = parts_->glossary.id_of(name);
  if (const auto seat = parts_->seats.find(id); seat != parts_->seats.end()) {
    seat->second.stamps[number(recording::Track::identity)] = 0;
  }
}

void Recorder::capture(const Simulation& simulation) {
  if (simulation.now() != parts_->game_time) {
    parts_->capture(simulation);
  }
}

std::span<const std::byte> Recorder::take() {
  return std::exchange(parts_->was_taken, true) ? std::span<const std::byte>{}
                                                : parts_->ready.bytes();
}

std::span<const std::byte> Recorder::finish() {
  if (parts_->game_time) {
    parts_->move_on(recording::Op::step);
  }
  parts_->put(recording::Op::end);
  parts_->seal();
  return take();
}

}  // namespace hackles
