#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>

#include <hackles/blackboard/blackboard.hpp>
#include <hackles/blackboard/consideration.hpp>
#include <hackles/core/archive.hpp>
#include <hackles/sim/agent.hpp>
#include <hackles/sim/faculties.hpp>
#include <hackles/sim/shared_brain.hpp>

namespace hackles {

/// One actor's share of a brain.
class Mind {
 public:
  Mind() = default;
  Mind(const Mind&) = delete;
  Mind& operator=(const Mind&) = delete;
  virtual ~Mind() = default;

  virtual void think(Agent& agent) = 0;

  /// Takes in what he senses, and does nothing about it.
  virtual void observe(Agent& agent) = 0;

  /// Halts whatever he is doing.
  virtual void halt(Agent& agent) = 0;

  /// The name of his state, or empty between two. It lives as long as the brain.
  virtual std::string_view state() const = 0;

  /// His tree or machine, with each node's status and lock.
  virtual std::string print() const = 0;

  /// Whether to record each node's last outcome for `print`, which is slow.
  virtual void trace(bool on) = 0;

  /// Appends why he does what he does, and nothing that would come first. The strings live as long
  /// as the brain.
  virtual void deliberate(Seconds /*now*/, std::pmr::vector<Consideration>& /*found*/) const {}

  virtual Blackboard& board() = 0;

  virtual void save(Writer& writer) const = 0;

  /// Takes over what still applies from a mind that was saved, perhaps under another brain.
  /// False if the bytes are damaged; the mind must then be dropped.
  virtual bool load(Reader& reader) = 0;
};

/// How a save finds a brain again.
struct BrainIdentity {
  std::string name{};          ///< A stock brain's, or its file's without folder and extension.
  std::uint64_t checksum = 0;  ///< Of all that it says.

  bool operator==(const BrainIdentity&) const = default;

  static void state(auto& self, auto& archive) { archive(self.name, self.checksum); }
};

/// How a kind of actor senses and decides. Immutable, and shared by all who have it.
class Brain {
 public:
  Brain() = default;
  Brain(const Brain&) = delete;
  Brain& operator=(const Brain&) = delete;
  virtual ~Brain() = default;

  virtual const BrainIdentity& identity() const = 0;
  virtual const Faculties& faculties() const = 0;

  /// The slots, locks and events of its minds' blackboards.
  virtual const Schema& schema() const = 0;

  /// Brains with equal fingerprints differ at most in tuning, so a mind can go on under either.
  virtual std::uint64_t fingerprint() const = 0;

  /// The mind must not outlive the brain.
  virtual std::shared_ptr<Mind> create_mind(Random& random,
                                            std::pmr::memory_resource* memory) const = 0;
};

}  // namespace hackles
