// A host that does anything at any time.

#include <cmath>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/sim/brain.hpp>
#include <hackles/squad/cover_map.hpp>

#include "support/errors.hpp"
#include "support/game.hpp"

namespace hackles::testing {
namespace {

/// The stock brains, each with other tuning, and each with another tree.
const std::vector<SharedBrain>& chaos_brains() {
  static const std::vector<SharedBrain> all = [] {
    std::vector<SharedBrain> made = stock_brains();
    for (const std::string_view name : brains::stock_names()) {
      made.push_back(patched(std::string(name), R"("hearing": {"acuity": 2})"));
      made.push_back(patched(std::string(name), R"("faction": "turncoats",
        "tree": {"sequence": [{"do": "patrol"}, {"do": "act", "with": {"name": "nod"}}]})"));
    }
    return made;
  }();
  return all;
}

class Chaos {
 public:
  Chaos(const stage::Scenery& scenery, std::uint64_t seed)
      : random_(seed), game_(scenery, {.seed = seed}), twin_(scenery) {
    game_.has_own_routes = twin_.has_own_routes = seed % 3 == 0;
    game_.add_crowd(ids - 4);
    game_.show_poses();
  }

  void run(int frames) {
    for (int frame = 0; frame < frames && !::testing::Test::HasFailure(); ++frame) {
      SCOPED_TRACE(concat("frame ", frame));
      while (random_.chance(0.25F)) {
        meddle();
      }
      if (random_.chance(0.03F)) {
        save_and_compare();
      }
      if (random_.chance(0.004F) && !saves_.empty()) {
        // Now and then a patch has come out since.
        const auto offered =
            std::span(chaos_brains()).subspan(random_.below(chaos_brains().size()), 1);
        const Bytes& save = saves_[random_.below(saves_.size())];
        if (const Status status = game_.load(save, offered); !status) {
          EXPECT_THAT(error_of(status), ::testing::HasSubstr("several have that name"));
          ASSERT_EQ(error_of(game_.load(save, chaos_brains())), "(no error)");
        }
        game_.show_poses();
        issued_.clear();
      }
      play();
    }
  }

 private:
  static constexpr std::uint32_t ids = 16;

  ActorId anyone() { return random_.chance(0.02F) ? ActorId::none : ActorId{random_.below(ids)}; }
  SharedBrain any_brain() { return chaos_brains()[random_.below(chaos_brains().size())]; }

  Vec3 anywhere() {
    constexpr std::array wild{1e3F, -1e6F, 1e12F, 1e18F, 3e38F, infinity};
    Vec3 at = game_.random_spot(random_);
    if (random_.chance(0.15F)) {
      at[static_cast<int>(random_.below(3))] =
          random_.chance(0.1F) ? std::nanf("") : wild[random_.below(wild.size())];
    }
    return at;
  }

  Status teleport(ActorId id) {
    const Pose pose{.feet = anywhere(),
                    .stance = static_cast<Stance>(random_.below(4)),
                    .held = static_cast<Held>(random_.below(3)),
                    .flashlight = random_.chance(0.2F),
                    .hidden = random_.chance(0.1F)};
    Status status = game_.ai.set_pose(id, pose);
    if (status) {
      game_.bodies[id].pose = pose;
    }
    return status;
  }

  Status misreport(ActorId id) {
    const Body body = game_.bodies.contains(id) ? game_.bodies[id] : Body{};
    const std::array tokens{body.move, body.act, body.look, Token{random_.bits()},
                            Token{number(body.move) + random_.below(4)}};
    const Token token = tokens[random_.below(tokens.size())];
    const auto report = static_cast<Report>(random_.below(4));
    game_.ai.report(token, report);
    if (token == body.act && report <= Report::failed && exists(id)) {
      game_.bodies[id].lasting.erase(token);  // No cancel comes for an act that has ended.
    }
    return {};
  }

  void meddle() {
    Simulation& ai = game_.ai;
    const ActorId id = anyone();
    const ActorId other = anyone();
    const Vec3 at = anywhere();
    const SharedBrain brain = any_brain();
    const std::uint32_t choice = random_.below(4);
    const auto add = [&] {
      Status status = game_.add(id, choice == 0 ? nullptr : brain, game_.random_spot(random_));
      game_.ai.set_pose(status ? id : ActorId::none, {.feet = game_.random_spot(random_)});
      return status;
    };
    const std::vector<std::function<Status()>> deeds{
        add,
        add,
        add,
        [&] { return game_.remove(id); },
        [&] { return teleport(id); },
        [&] { return teleport(id); },
        [&] { return misreport(id); },
        [&] { return misreport(id); },
        [&] {
          reload_is_due_ = true;
          return ai.reload(brain, choice == 0 ? any_brain() : stock(brain->identity().name));
        },
        [&] { return choice == 0 ? ai.kill(id) : ai.wake(id); },
        [&] { return ai.knock_out(id, random_.between(-1, 4)); },
        [&] { return choice == 0 ? ai.suspend(id) : ai.resume(id); },
        [&] {
          return ai.order(id,
                          {.go_to = at, .look_at = anywhere(), .act = "wave", .then_resume = true});
        },
        [&] { return ai.noise({at, choice == 0 ? "gunshot" : "run", other}); },
        [&] { return ai.hit(id, random_.between(-1, 10), other); },
        [&] { return ai.touch(id, other); },
        [&] { return ai.tell(id, other, at, static_cast<Source>(choice + 4)); },
        [&] { return ai.set_detail(id, static_cast<Detail>(choice)); },
        [&] { return ai.set_door(DoorId{random_.below(3)}, static_cast<DoorState>(choice)); },
        [&] { return ai.set_light(LightId{0}, choice < 2); },
        [&] { return ai.set_relation("security", "zombies", static_cast<Relation>(choice)); },
        [&] { return ai.set(id, "fear", random_.between(0, 100)); },
        [&] { return ai.set_objective(id, at); },
        [&] { return ai.report_deed(id, "vent"); },
        [&] { return ai.begin_phase(id, static_cast<PacingPhase>(choice)); }};
    const std::uint64_t before = ai.hash();
    if (const Status status = deeds[random_.below(deeds.size())](); !status) {
      EXPECT_EQ(ai.hash(), before) << status.error().message;
    }
  }

  void save_and_compare() {
    saves_.push_back(must(game_.ai.save()));
    ASSERT_EQ(error_of(twin_.take_over(game_, chaos_brains())), "(no error)");
    ASSERT_EQ(twin_.ai.hash(), game_.ai.hash());
    // A save does not hold a reload that has yet to happen.
    for (int i = reload_is_due_ ? 0 : 8; i > 0; --i) {
      play();
      twin_.frame();
      ASSERT_EQ(digest_of(twin_.ai), digest_of(game_.ai));
      ASSERT_EQ(twin_.ai.hash(), game_.ai.hash());
    }
  }

  void play() {
    game_.frame();
    reload_is_due_ = false;
    check_output();
    check_actors();
  }

  bool exists(ActorId id) const { return game_.bodies.contains(id); }
  bool is_up(ActorId id) const {
    const std::string_view state = game_.ai.state_of(id);
    return exists(id) && state != "dead" && state != "unconscious";
  }

  void check_output() {
    for (const Command& command : game_.ai.commands()) {
      EXPECT_TRUE(exists(command.actor) && is_finite(point_of(command)));
      EXPECT_TRUE(exists(target_of(command)) || target_of(command) == ActorId::none);
      EXPECT_TRUE(command.as<Cancel>() != nullptr || issued_.insert(command.token).second);
    }
    for (const Event& event : game_.ai.events()) {
      EXPECT_TRUE(exists(event.actor) && is_finite(event.at) && !std::isnan(event.amount) &&
                  (exists(event.target) || event.target == ActorId::none))
          << name_of(event.kind);
    }
  }

  void check_actors() {
    const Simulation& ai = game_.ai;
    std::vector<ActorView> actors;
    ai.view_actors(actors);
    EXPECT_EQ(actors.size(), game_.bodies.size());
    for (const ActorView& actor : actors) {
      EXPECT_TRUE(is_up(actor.id) || game_.bodies[actor.id].lasting.empty());
      for (const Belief& belief : actor.beliefs) {
        EXPECT_TRUE(exists(belief.target) || belief.target == ActorId::none);
        EXPECT_TRUE(belief.meter >= 0.0F && belief.meter <= 1.0F && is_finite(belief.at));
      }
    }
    std::set<ActorId> patrollers;
    for (const AreaId area : ai.level().areas.ids()) {
      const ActorId id = ai.staleness().claimant(area);
      EXPECT_TRUE(id == ActorId::none || (is_up(id) && patrollers.insert(id).second));
    }
    for (const CoverId cover : ai.level().cover.ids()) {
      const ActorId id = ai.cover().claimant(cover);
      EXPECT_TRUE(id == ActorId::none || is_up(id));
    }
  }

  Random random_;
  Game game_;
  Game twin_;
  std::vector<Bytes> saves_;
  std::set<Token> issued_;
  bool reload_is_due_ = false;
};

void run_chaos(std::uint64_t seeds, int frames) {
  for (std::uint64_t seed = 1; seed <= seeds && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(concat("seed ", seed));
    Chaos(seed % 4 == 0 ? station() : arena().scenery, seed).run(frames);
  }
}

TEST(RandomHost, AFactionNotesDangerAfterALoadThoughItsGuardsAreGone) {
  Simulation ai = must(Simulation::create(arena().scenery.level));
  Simulation twin = must(Simulation::create(arena().scenery.level));
  ai.add(ActorId{0}, {.brain = stock("guard"), .faction = "both"});
  ai.add(ActorId{1}, {.brain = stock("zombie"), .faction = "both"});
  ai.set_pose(ActorId{1}, {ai.level().areas[AreaId{0}].centre.at});
  ai.remove(ActorId{0});
  ASSERT_TRUE(twin.load(must(ai.save()), chaos_brains()));
  MeshWorld world = must(MeshWorld::create(arena().scenery.collision));
  for (Simulation* each : {&ai, &twin}) {
    each->hit(ActorId{1}, 1.0F);
    each->tick(0.1, world);
  }
  EXPECT_EQ(twin.hash(), ai.hash());
}

TEST(RandomHost, BreaksNoInvariant) { run_chaos(8, 1500); }
TEST(SlowRandomHost, BreaksNoInvariant) { run_chaos(40, 4000); }

}  // namespace
}  // namespace hackles::testing
