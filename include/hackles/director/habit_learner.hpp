#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/core/envelope.hpp>
#include <hackles/director/habit_book.hpp>
#include <hackles/director/habit_watch.hpp>

namespace hackles {

/// One thing learned. `habit` lives as long as the learner's book.
struct Lesson {
  const Habit* habit = nullptr;
  ActorId player = ActorId::none;
  std::uint32_t place = no_place;  ///< Of a haunt.
  std::uint32_t times = 0;
  float earned = 0.0F;  ///< In all, by this habit.
};

HACKLES_COLD inline std::string explain(const Lesson& lesson) {
  const Habit& habit = *lesson.habit;
  const std::string counted =
      concat(in_quotes(habit.name), " reached a count of ", lesson.times,
             lesson.place == no_place ? "" : concat(" in place ", lesson.place), ", so ");
  if (habit.earns_shares()) {
    return concat(counted, "its shares of the odds are ", 1.0F + lesson.earned);
  }
  return habit.reward.opens.empty()
             ? concat(counted, in_quotes(habit.reward.raises), " has gained ", lesson.earned)
             : concat(counted, in_quotes(habit.reward.opens), " opens");
}

/// Counts what players keep doing, and turns it into rewards once they have lived through it.
class HabitLearner {
 public:
  static constexpr std::uint32_t most_places = 1'000'000;
  static constexpr std::size_t most_credits =
      512;  ///< While so many are provisional, none is added.
  static constexpr Format format{"\x89HKH\r\n\x1A\n", 1, "habit file", "restore it or delete it"};

  /// Places are numbered from 0 to `places - 1`. `level` is any number that tells this level and
  /// its numbering from others, such as a `state_hash`.
  static Result<HabitLearner> create(
      HabitBook book, std::uint32_t places, std::uint64_t level = 0,
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    if (places > most_places) {
      return fail("there are ", places, " places for haunts; the limit is ", most_places);
    }
    return HabitLearner(std::move(book), places, level, memory);
  }

  /// The same, with the book made from `habits`; see `HabitBook::create`.
  static Result<HabitLearner> create(std::vector<Habit> habits, const Schema& schema,
                                     std::uint32_t places, std::uint64_t level = 0) {
    Result<HabitBook> book = HabitBook::create(std::move(habits), schema);
    return book ? create(*std::move(book), places, level) : book.error();
  }

  /// Call it every step. A player who is left out is no longer watched, and keeps his credit.
  Status observe(const Pose& creature, std::span<const Conduct> players, float dt) {
    if (Status valid = check_input(creature, players, dt); !valid) {
      return valid;
    }
    lessons_.clear();
    if (dt == 0.0F) {
      return {};
    }
    ripen(players, dt);
    detail::match_rows(watches_, players);
    const HabitTuning& tuning = book_->tuning();
    for (std::size_t i = 0; i < players.size(); ++i) {
      const Conduct& player = players[i];
      if (watches_[i].visits(tuning, player, dt)) {
        credit(player.id, HabitTrigger::haunt, {}, player.place);
      }
      if (watches_[i].tails(tuning, creature, player, dt)) {
        credit(player.id, HabitTrigger::tailing);
      }
      if (watches_[i].escapes(tuning, player, watches_[i].in_view > 0.0F ? escapes() : 0, dt)) {
        credit(player.id, HabitTrigger::escaping);
      }
    }
    return {};
  }

  /// Report each deed once, such as when he climbs into the locker.
  Status report(ActorId player, std::string_view deed) {
    Status known = book_->check_deed(deed);
    if (known) {
      credit(player, HabitTrigger::deed, deed);
    }
    return known;
  }

  /// Discards that player's provisional credit, and whatever he was in the middle of.
  void death(ActorId player) {
    std::erase_if(credits_, [player](const Credit& each) { return each.player == player; });
    std::erase_if(watches_, [player](const auto& each) { return each.id == player; });
  }

  /// What the latest `observe` made it learn.
  std::span<const Lesson> lessons() const { return lessons_; }

  /// Opens the locks that were earned, and sets each rewarded number to its starting value plus
  /// all its rewards. It closes no lock. `board` must have the book's schema.
  void apply(Blackboard& board) const {
    for (std::size_t i = 0; i < habits().size(); ++i) {
      if (!habits()[i].reward.raises.empty()) {
        board.set(book_->binding(i).number, book_->binding(i).start);
      }
    }
    for (std::size_t i = 0; i < habits().size(); ++i) {
      const HabitBook::Binding& to = book_->binding(i);
      if (!habits()[i].reward.raises.empty()) {
        board.set(to.number, board.get(to.number) + habits()[i].earned(times(i)));
      } else if (!habits()[i].reward.opens.empty() && habits()[i].earned(times(i)) > 0.0F) {
        board.set(to.lock, Lock::open);
      }
    }
  }

  /// A place's weight in the choice of where to sweep next: 1, and more for a haunt. Zero for a
  /// number that is no place.
  float shares(std::uint32_t place) const {
    if (place >= places_) {
      return 0.0F;
    }
    float sum = 1.0F;
    for (std::size_t i = 0; i < habits().size(); ++i) {
      sum += habits()[i].earns_shares() ? habits()[i].earned(tallies_of(i)[place]) : 0.0F;
    }
    return sum;
  }

  /// Its shares over those of all places.
  float odds(std::uint32_t place) const {
    return place < places_ ? static_cast<float>(shares(place) / all_shares()) : 0.0F;
  }

  /// A place drawn by the odds, or `no_place` if there are none.
  std::uint32_t pick(Random& random) const {
    double ticket = random.unit() * all_shares();
    for (std::uint32_t place = 0; place < places_; ++place) {
      ticket -= shares(place);
      if (ticket < 0.0 || place + 1 == places_) {
        return place;
      }
    }
    return no_place;
  }

  /// The place with the most shares, or `no_place` while there is no haunt.
  std::uint32_t favourite() const {
    std::uint32_t best = no_place;
    for (std::uint32_t place = 0; place < places_; ++place) {
      best = shares(place) > (std::max)(1.0F, shares(best)) ? place : best;
    }
    return best;
  }

  std::span<const Habit> habits() const { return book_->habits(); }

  /// How often one of `habits` has counted for good; for a haunt, in its most visited place.
  std::uint32_t times(std::size_t habit) const {
    return tallies_of(habit).empty() ? 0 : (std::ranges::max)(tallies_of(habit));
  }

  /// What was learned for good, as a file that is kept apart from any checkpoint.
  std::vector<std::byte> save() const {
    std::vector<Saved> saved;
    saved.reserve(habits().size());
    for (std::size_t i = 0; i < habits().size(); ++i) {
      const auto tallies = tallies_of(i);
      saved.push_back({habits()[i].name, std::string(name_of(habits()[i].trigger)),
                       std::vector(tallies.begin(), tallies.end())});
    }
    Writer payload;
    payload(level_, saved);
    return seal(format, payload.bytes());
  }

  /// Replaces all that was learned. A habit takes the count saved under its name and trigger, or
  /// else starts afresh, as haunts do in another level. Any bytes are safe to pass.
  Status load(std::span<const std::byte> bytes) {
    const auto payload = unseal(format, bytes);
    if (!payload) {
      return payload.error();
    }
    std::uint64_t level = 0;
    std::vector<Saved> saved;
    Reader reader(*payload);
    reader(level, saved);
    if (!reader.ok() || !reader.rest().empty()) {
      return corrupt(format, "its data do not follow the format");
    }
    std::ranges::fill(tallies_, 0);
    credits_.clear();
    watches_.clear();
    lessons_.clear();
    for (std::size_t i = 0; i < habits().size(); ++i) {
      const Habit& habit = habits()[i];
      const auto found = std::ranges::find(saved, habit.name, &Saved::name);
      if (found != saved.end() && found->trigger == name_of(habit.trigger) &&
          found->tallies.size() == tallies_of(i).size() &&
          (habit.trigger != HabitTrigger::haunt || level == level_)) {
        std::ranges::copy(found->tallies, tallies_.data() + first_tally_[i]);
      }
    }
    return {};
  }

  /// Everything, provisional credit too, for a learner with the same habits and places.
  static void state(auto& self, auto& archive) {
    archive(self.tallies_, self.credits_, self.watches_);
  }

  /// For state that was read from untrusted bytes. Use the learner only if it passes.
  Status check() const {
    if (tallies_.size() != first_tally_.back()) {
      return fail("the counts were made for other habits or places");
    }
    const auto fits = [this](const Credit& each) {
      return each.habit < habits().size() && each.place < tallies_of(each.habit).size() &&
             detail::is_timer(each.safe_for);
    };
    if (credits_.size() > most_credits || !std::ranges::all_of(credits_, fits)) {
      return fail("provisional credit names a habit, place or time that is out of range");
    }
    return std::ranges::all_of(watches_, &detail::HabitWatch::is_sound)
               ? detail::check_ids(watches_)
               : fail("a timer of the habit learner is out of range");
  }

 private:
  /// One occasion that will count for one habit if the player lives.
  struct Credit {
    ActorId player = ActorId::none;
    std::uint32_t habit = 0;
    std::uint32_t place = 0;  ///< Zero but for a haunt.
    float safe_for = 0.0F;

    static void state(auto& self, auto& archive) {
      archive(self.player, self.habit, self.place, self.safe_for);
    }
  };

  struct Saved {
    std::string name{};
    std::string trigger{};
    std::vector<std::uint32_t> tallies{};

    static void state(auto& self, auto& archive) { archive(self.name, self.trigger, self.tallies); }
  };

  HabitLearner(HabitBook book, std::uint32_t places, std::uint64_t level,
               std::pmr::memory_resource* memory)
      : book_(std::make_shared<const HabitBook>(std::move(book))),
        places_(places),
        level_(level),
        first_tally_(1, 0, memory),
        tallies_(memory),
        credits_(memory),
        watches_(memory),
        lessons_(memory) {
    for (const Habit& habit : habits()) {
      first_tally_.push_back(first_tally_.back() +
                             (habit.trigger == HabitTrigger::haunt ? places : 1));
    }
    tallies_.resize(first_tally_.back());
    credits_.reserve(most_credits);
    lessons_.reserve(most_credits);
  }

  std::span<const std::uint32_t> tallies_of(std::size_t habit) const {
    return {tallies_.data() + first_tally_[habit], first_tally_[habit + 1] - first_tally_[habit]};
  }

  double all_shares() const {
    double sum = 0.0;
    for (std::uint32_t place = 0; place < places_; ++place) {
      sum += shares(place);
    }
    return sum;
  }

  Status check_input(const Pose& creature, std::span<const Conduct> players, float dt) const {
    if (!is_finite(creature.feet) || !is_finite(creature.facing)) {
      return fail("the creature needs a finite position and facing");
    }
    for (const Conduct& player : players) {
      if (!is_finite(player.feet)) {
        return fail("player ", number(player.id), " needs a finite position");
      }
      if (player.place != no_place && player.place >= places_) {
        return fail("player ", number(player.id), " is in place ", player.place, ", but there are ",
                    places_, " places");
      }
    }
    const Status step = detail::check_step(dt);
    return step ? detail::check_ids(players) : step;
  }

  /// So far, provisional ones included.
  std::uint32_t escapes() const {
    std::uint32_t most = 0;
    for (std::uint32_t i = 0; i < habits().size(); ++i) {
      if (habits()[i].trigger == HabitTrigger::escaping) {
        const auto pending = std::ranges::count(credits_, i, &Credit::habit);
        most = (std::max)(most, times(i) + static_cast<std::uint32_t>(pending));
      }
    }
    return most;
  }

  void credit(ActorId player, HabitTrigger trigger, std::string_view deed = {},
              std::uint32_t place = 0) {
    for (std::uint32_t i = 0; i < habits().size() && credits_.size() < most_credits; ++i) {
      if (habits()[i].trigger == trigger && habits()[i].deed == deed) {
        credits_.push_back({player, i, place});
      }
    }
  }

  void ripen(std::span<const Conduct> players, float dt) {
    const auto is_ripe = [this](const Credit& each) {
      return each.safe_for > book_->tuning().provisional_seconds;
    };
    for (Credit& each : credits_) {
      const auto player = std::ranges::find(players, each.player, &Conduct::id);
      if (player == players.end() || (!player->seen && !player->at_risk)) {
        detail::run_timer(each.safe_for, dt);
      }
      if (is_ripe(each)) {
        learn(each);
      }
    }
    std::erase_if(credits_, is_ripe);
  }

  void learn(const Credit& ripe) {
    const Habit& habit = habits()[ripe.habit];
    std::uint32_t& tally = tallies_[first_tally_[ripe.habit] + ripe.place];
    const float before = habit.earned(habit.earns_shares() ? tally : times(ripe.habit));
    tally += tally < no_row ? 1 : 0;
    const float after = habit.earned(habit.earns_shares() ? tally : times(ripe.habit));
    if (after != before) {
      const bool has_place = habit.trigger == HabitTrigger::haunt;
      lessons_.push_back({&habit, ripe.player, has_place ? ripe.place : no_place, tally, after});
    }
  }

  std::shared_ptr<const HabitBook> book_;  ///< Stays put when the learner moves, for `Lesson`.
  std::uint32_t places_;
  std::uint64_t level_;
  std::pmr::vector<std::size_t> first_tally_;  ///< For each habit, and then the end.
  std::pmr::vector<std::uint32_t> tallies_;
  std::pmr::vector<Credit> credits_;
  std::pmr::vector<detail::HabitWatch> watches_;
  std::pmr::vector<Lesson> lessons_;
};

}  // namespace hackles
