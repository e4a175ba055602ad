#include "server/sky/kinds/classic_sights.hpp"

#include <array>

#include "server/sky/showpiece.hpp"

namespace orrery::sky {
namespace {

template <typename Key>
struct Sight {
  Key key;
  double appeal;
  const char* note;
};

constexpr auto body_sights = std::to_array<Sight<std::string_view>>({
    {"moon", 96, "Binoculars show its craters, best along the edge of the dark."},
    {"jupiter", 93, "Steady binoculars show its four large moons, and a telescope its belts."},
    {"saturn", 92, "Any telescope shows its rings, and its moon Titan."},
    {"venus", 88, "The brightest planet. A telescope shows its phase."},
    {"mars", 78, "Plainly orange. When it is near, a telescope shows its markings."},
    {"mercury", 75, "It keeps close to the Sun, so it needs a clear horizon."},
    {"uranus", 48, "Like a faint star; in a telescope, a tiny blue-green disc."},
    {"neptune", 38, "A faint bluish point, and the furthest planet."},
});

/// By Hipparcos number.
constexpr auto star_sights = std::to_array<Sight<std::uint32_t>>({
    {32349, 60, "The brightest star of the night. Low down it flashes in every colour."},
    {71683, 60, "The nearest bright star. A small telescope splits it in two."},
    {95947, 58, "A small telescope splits it into a gold star and a blue one."},
    {65378, 52, "Sharp eyes see Alcor beside it, and a telescope splits Mizar itself."},
    {27989, 52, "A red supergiant: compare its colour with Rigel's."},
    {80763, 50, "A red supergiant, named as the rival of Mars."},
    {30438, 48, "The second brightest star of the night."},
    {9640, 46, "A small telescope splits it into an orange star and a blue one."},
    {91262, 46, "A blue-white star, and the brightest of the Summer Triangle."},
    {69673, 44, "An orange giant. The curve of the Plough's handle leads to it."},
    {11767, 40, "The pole star, round which the whole sky turns."},
});

constexpr auto constellation_sights = std::to_array<Sight<std::string_view>>({
    {"orion", 66, "Look for the three stars of the belt, in a short straight row."},
    {"crux", 64, "The Southern Cross. Its long axis points towards the south pole of the sky."},
    {"scorpius", 62, "A long hooked tail, with red Antares at the heart."},
    {"ursa-major", 54, "The two end stars of the Plough's bowl point to the pole star."},
    {"cygnus", 50, "A large cross, along the Milky Way."},
    {"cassiopeia", 48, "Five stars in the shape of a W."},
    {"leo", 45, "Its head is a question mark, written backwards."},
    {"sagittarius", 45, "A teapot, whose spout points to the centre of our galaxy."},
});

template <typename Sights, typename Find>
void add_sights(const Sights& sights, const ObjectKind& kind, const Find& find,
                std::vector<Showpiece>& showpieces) {
  for (const auto& [key, appeal, note] : sights) {
    if (const std::optional<int> index = find(key))
      showpieces.push_back({{&kind, *index}, appeal, false, note});
  }
}

}  // namespace

void list_body_showpieces(const assets::Library& library, const Night& /*night*/,
                          std::vector<Showpiece>& showpieces) {
  add_sights(body_sights, body_kind, [&](auto slug) { return library.find_body(slug); }, showpieces);
}

void list_star_showpieces(const assets::Library& library, const Night& /*night*/,
                          std::vector<Showpiece>& showpieces) {
  add_sights(star_sights, star_kind, [&](auto hip) { return library.find_star(hip); }, showpieces);
}

void list_constellation_showpieces(const assets::Library& library, const Night& /*night*/,
                                   std::vector<Showpiece>& showpieces) {
  add_sights(
      constellation_sights, constellation_kind, [&](auto slug) { return library.find_constellation(slug); },
      showpieces);
}

}  // namespace orrery::sky
