#include <algorithm>
#include <vector>

#include <hackles/perception/sight.hpp>

#include "perception/target_grid.hpp"

namespace hackles {
namespace {

/// Rays go out once this many wait: enough for any host, and few enough to stay in the cache.
constexpr std::size_t batch_size = 512;

/// Arrays that are filled by index only ever grow, so that no step pays to initialise them.
void make_room(auto& array, std::size_t count) {
  if (array.size() < count) {
    array.resize(std::max(count, 2 * array.size()));
  }
}

/// A ball round all targets. With few targets, most observers look past it and cost nothing more.
class Throng {
 public:
  explicit Throng(const Box& box)
      : centre_(box.centre()),
        radius_(0.51F * glm::length(box.size()) + 0x1p-22F * glm::length(centre_)) {}

  /// False only if no target can be in a cone. It has no branch that depends on where anyone is.
  bool may_be_seen_by(const Observer& observer) const {
    const Vec3 offset = centre_ - observer.eye;
    const float distance = glm::length(offset);
    const float nearest = std::max(0.0F, 0.999F * distance - radius_);
    const float ahead = glm::dot(offset, observer.facing) / glm::length(observer.facing);
    unsigned misses = 1;
    for (const ConeShape& shape : observer.cones->shapes()) {
      misses &= static_cast<unsigned>(nearest * nearest > shape.range_squared) |
                static_cast<unsigned>(ahead + 2.0F * radius_ < distance * shape.widest_cosine);
    }
    return misses == 0;
  }

 private:
  Vec3 centre_;
  float radius_;
};

}  // namespace

struct Sight::Parts {
  explicit Parts(std::pmr::memory_resource* memory)
      : grid(memory),
        lookers(memory),
        slots(memory),
        cones(memory),
        rays(memory),
        clear(memory),
        found(memory) {}

  /// The indices of the observers that may see something.
  std::span<const std::uint32_t> find_lookers(std::span<const Observer> observers) {
    make_room(lookers, observers.size());
    if (grid.bounds.empty()) {
      return {};
    }
    const Throng throng{grid.bounds};
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < observers.size(); ++index) {
      if (observers[index].cones != nullptr) {
        lookers[count] = index;
        count += static_cast<std::size_t>(throng.may_be_seen_by(observers[index]));
      }
    }
    return std::span{lookers}.first(count);
  }

  /// Moves the slots that get a ray to the front of the first `count`, and says how many they are.
  std::size_t ration(const Observer& observer, std::size_t count) {
    RayBudget& budget = *observer.budget;
    std::span<std::uint32_t> rest = std::span{slots}.first(count);
    const auto take_first = [&](std::size_t most, auto rank) {
      const std::span<std::uint32_t> taken = rest.first(std::min(most, rest.size()));
      std::ranges::partial_sort(rest, taken.end(), {},
                                [&](std::uint32_t slot) { return rank(grid.entries[slot]); });
      rest = rest.subspan(taken.size());
      return taken;
    };
    const auto is_of = [this](ActorId id) {
      return [this, id](std::uint32_t slot) {
        return id != ActorId::none && grid.entries[slot].id == id;
      };
    };
    rest = {rest.begin(), std::ranges::remove_if(rest, is_of(observer.id)).begin()};
    const auto favourites =
        static_cast<std::size_t>(std::ranges::count_if(rest, is_of(budget.first)));
    const std::size_t ahead =
        take_first(std::min<std::size_t>(favourites, budget.rays / 2), [&](const auto& target) {
          return std::pair(target.id != budget.first, target.index);
        }).size();
    // The subtraction wraps round, which puts those who have had their turn last.
    const auto turns = take_first(budget.rays - ahead,
                                  [&](const auto& target) { return target.index - budget.next; });
    budget.next = turns.empty() ? budget.next : grid.entries[turns.back()].index + 1;
    return ahead + turns.size();
  }

  /// Queues a ray and a sighting for each of the first `count` slots that the cull listed.
  void queue(const Observer& observer, std::uint32_t index, std::size_t count) {
    make_room(found, seen + waiting + count);
    // Copies, which the compiler need not read again after every store.
    const ActorId caster = observer.id;
    const Vec3 eye = observer.eye;
    const auto* const entries = grid.entries.data();
    const std::uint32_t* const masks = cones.data();
    Ray* ray = rays.data() + waiting;
    Sighting* sighting = found.data() + seen + waiting;
    for (const std::uint32_t slot : std::span{slots}.first(count)) {
      const auto& target = entries[slot];
      if (target.id != caster || caster == ActorId::none) {
        *ray++ = {eye, target.point, caster, target.id};
        *sighting++ = {index, target.index, static_cast<ConeMask>(masks[slot])};
      }
    }
    waiting = static_cast<std::size_t>(ray - rays.data());
  }

  /// Casts the waiting rays, and keeps the sightings of those that get through.
  void cast(World& world) {
    const std::span<float> answers = std::span{clear}.first(waiting);
    std::ranges::fill(answers, 0.0F);
    world.trace(std::span{rays}.first(waiting), answers);
    // Listing them first spares a branch that no processor can predict.
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < answers.size(); ++i) {
      slots[count] = i;
      count += static_cast<std::size_t>(answers[i] > 0.0F) & (answers[i] <= 1.0F ? 1U : 0U);
    }
    const std::span<Sighting> queued = std::span{found}.subspan(seen);
    for (std::size_t kept = 0; kept < count; ++kept) {
      const std::uint32_t i = slots[kept];
      queued[kept] = {queued[i].observer, queued[i].target, queued[i].cones,
                      glm::distance(rays[i].from, rays[i].to), answers[i]};
    }
    seen += count;
    rays_cast += waiting;
    waiting = 0;
  }

  perception::TargetGrid grid;
  std::pmr::vector<std::uint32_t> lookers;
  std::pmr::vector<std::uint32_t> slots;
  std::pmr::vector<std::uint32_t> cones;
  std::pmr::vector<Ray> rays;
  std::pmr::vector<float> clear;
  std::pmr::vector<Sighting> found;  ///< Those `seen`, then one for each ray that is `waiting`.
  std::size_t seen = 0;
  std::size_t waiting = 0;
  std::size_t rays_cast = 0;
};

Sight::Sight(std::pmr::memory_resource* memory) : parts_(std::make_unique<Parts>(memory)) {}
Sight::Sight(Sight&& other) noexcept = default;
Sight& Sight::operator=(Sight&& other) noexcept = default;
Sight::~Sight() = default;

void Sight::set_targets(std::span<const Target> targets) {
  Parts& parts = *parts_;
  parts.grid.assign(targets);
  const std::size_t most_waiting = batch_size + parts.grid.x.size();
  make_room(parts.slots, most_waiting);
  make_room(parts.cones, most_waiting);
  make_room(parts.rays, most_waiting);
  make_room(parts.clear, most_waiting);
  make_room(parts.found, most_waiting);
}

std::span<const Sighting> Sight::look(std::span<const Observer> observers, World& world) {
  Parts& parts = *parts_;
  parts.seen = 0;
  parts.waiting = 0;
  parts.rays_cast = 0;
  for (const std::uint32_t index : parts.find_lookers(observers)) {
    const Observer& observer = observers[index];
    const std::optional<Axes> head = head_axes(observer.facing);
    if (head && is_finite(observer.eye)) {
      const std::size_t count = cull(parts.grid, observer, *head, {parts.slots, parts.cones});
      const bool is_over = observer.budget != nullptr && count > observer.budget->rays;
      parts.queue(observer, index, is_over ? parts.ration(observer, count) : count);
    }
    if (parts.waiting >= batch_size) {
      parts.cast(world);
    }
  }
  if (parts.waiting > 0) {
    parts.cast(world);
  }
  return std::span{parts.found}.first(parts.seen);
}

std::size_t Sight::rays_cast() const { return parts_->rays_cast; }

}  // namespace hackles
