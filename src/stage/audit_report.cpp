#include <algorithm>
#include <cmath>

#include <hackles/core/schema.hpp>
#include <hackles/json/text.hpp>
#include <hackles/stage/audit.hpp>

namespace hackles::stage {
namespace {

struct ConcernWords {
  std::string_view title;
  std::string_view unit;
  std::string_view if_unmeasured{};
};

constexpr std::array<ConcernWords, names(Concern{}).size()> concern_words{{
    {"Floor never seen", "%"},
    {"Unreachable markers", ""},
    {"Places where actors get stuck", ""},
    {"Patrol predictability", "%", "nobody patrolled far enough"},
    {"Rooms without cover", ""},
    {"Longest stretch without a break", " s", "there is no player; add --intruder"},
}};

double in_tenths(double value) { return std::round(value * 10.0) / 10.0; }

}  // namespace

std::string audit_text(const Audit& audit) {
  constexpr std::size_t most_listed = 10;
  std::string text = concat(audit.runs, audit.runs == 1 ? " run of " : " runs of ", audit.seconds,
                            " s with ", audit.actors, audit.actors == 1 ? " actor" : " actors",
                            ", from seed ", audit.first_seed, "\n\n");
  for (std::size_t i = 0; i < audit.inspections.size(); ++i) {
    const auto& [value, limit, findings] = audit.inspections[i];
    const ConcernWords& words = concern_words[i];
    if (!value) {
      text += concat("  -   ", words.title, ": not measured, as ", words.if_unmeasured, '\n');
      continue;
    }
    text += concat(audit.inspections[i].passed() ? "ok    " : "FAIL  ", words.title, ": ",
                   in_tenths(*value), words.unit, " (limit ", limit, words.unit, ")\n");
    for (const Finding& finding :
         std::span(findings).first(std::min(findings.size(), most_listed))) {
      text += concat("        ", finding.at, ' ', finding.text, '\n');
    }
    if (findings.size() > most_listed) {
      text += concat("        and ", findings.size() - most_listed, " more, which --json lists\n");
    }
  }
  return text;
}

std::string audit_json(const Audit& audit) {
  Value checks{.kind = ValueKind::object};
  for (std::size_t i = 0; i < audit.inspections.size(); ++i) {
    const Inspection& inspection = audit.inspections[i];
    Value findings{.kind = ValueKind::array};
    for (const auto& [at, text] : inspection.findings) {
      findings.items.push_back(
          object({{"at", std::vector{in_tenths(at.x), in_tenths(at.y), in_tenths(at.z)}},
                  {"text", text}}));
    }
    Value check = object({{"passed", inspection.passed()}, {"limit", inspection.limit}});
    if (inspection.value) {
      check.set("value", to_value(in_tenths(*inspection.value)));
    }
    check.set("findings", std::move(findings));
    checks.set(names(Concern{})[i], std::move(check));
  }
  Value report = object({{"passed", audit.passed()},
                         {"runs", audit.runs},
                         {"seconds", audit.seconds},
                         {"first_seed", audit.first_seed},
                         {"actors", audit.actors}});
  report.set("checks", std::move(checks));
  return json::print(report);
}

}  // namespace hackles::stage
