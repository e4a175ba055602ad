#include <array>
#include <limits>

#include "server/astro/units.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {

extern const ObjectKind belt_kind;  // NOLINT(readability-redundant-declaration): only in a unity build

namespace {

struct BeltRow {
  const char* slug;
  const char* name;
  double shown_au;
  const char* about;
  const char* distance;
  const char* largest;
};

constexpr auto belt_rows =
    std::to_array<BeltRow>({{"asteroid-belt", "Asteroid belt", 4.6,
                             "Millions of rocks between Mars and Jupiter that never joined into a planet. "
                             "Together they weigh far less than "
                             "the Moon, and they are mostly a million km apart.",
                             "310 to 490 million km", "Ceres, Vesta and Pallas"},
                            {"kuiper-belt", "Kuiper belt", 62,
                             "A wide ring of icy bodies beyond Neptune, left over from the making of the "
                             "planets. Its clumps here show where "
                             "telescopes have searched hardest.",
                             "4.5 to 7.5 billion km", "Pluto, Haumea and Makemake"}});

class BeltObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return std::string("sun/") + row().slug; }
  std::string name() const override { return row().name; }
  std::string name_in_sentence() const override {
    return target().index == 0 ? "the asteroid belt" : "the Kuiper belt";
  }
  std::string_view type() const override { return "belt"; }
  std::string detail() const override { return "Ring of small bodies round the Sun"; }

  FactSheet facts(const astro::Instant& /*time*/) const override {
    return {row().about,
            {{"Distance from the Sun", row().distance},
             {"Largest members", row().largest},
             {"This picture", "Each dot is a real body, drawn far too large"}}};
  }

  std::optional<Target> parent() const override { return sun_target; }
  glm::dvec3 heliocentric_m(const System& /*system*/) const override { return glm::dvec3(0); }
  glm::dvec3 position_m(const System& system) const override { return system.position_m(sun_target); }
  double radius_m() const override { return row().shown_au * astro::au_m; }

  Framing framing() const override {
    const glm::dmat3 ecliptic = astro::icrf_from_ecliptic({});
    return framing::Disc{{ecliptic[1], -ecliptic[0], ecliptic[2]}, std::numeric_limits<double>::infinity()};
  }

 private:
  const BeltRow& row() const { return belt_rows.at(target().index); }
};

std::optional<Target> belt_with_id(const assets::Library& /*library*/, std::span<const std::string> slugs) {
  for (int index = 0; index < std::ssize(belt_rows); ++index) {
    if (slugs.back() == belt_rows.at(index).slug) return Target{&belt_kind, index};
  }
  return std::nullopt;
}

void list_belt_names(const assets::Library& /*library*/, NameList& list) {
  for (int index = 0; index < std::ssize(belt_rows); ++index)
    list.add(belt_rows.at(index).name, {&belt_kind, index}, 76);
}

}  // namespace

const ObjectKind belt_kind{make_object<BeltObject>, belt_with_id, list_belt_names};

}  // namespace orrery::sky
