#include "server/scene/space/drawing/lines/figures.hpp"

#include <algorithm>
#include <span>

#include "server/assets/patterns.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {
namespace {

struct FigureStyle {
  glm::vec3 line;
  float strength;
  glm::vec3 name;
};
constexpr FigureStyle constellation_style{{0.42F, 0.58F, 0.9F}, 0.3F, {0.5F, 0.64F, 0.92F}};
constexpr FigureStyle asterism_style{{0.95F, 0.75F, 0.4F}, 0.45F, {0.95F, 0.8F, 0.5F}};

/// The cone that holds each constellation's figure, from the Sun at J2000.
struct FigureBounds {
  struct Cone {
    glm::dvec3 middle{0};
    double chord = 0;
  };

  explicit FigureBounds(const assets::Library& library) {
    const auto towards = [&](int star) { return glm::normalize(library.stars[star].position_m); };
    for (const assets::Constellation& constellation : library.constellations) {
      Cone& cone = cones.emplace_back();
      for (const auto& [from, to] : constellation.lines) cone.middle += towards(from) + towards(to);
      cone.middle = glm::normalize(cone.middle);
      for (const auto& [from, to] : constellation.lines) {
        cone.chord = std::max(
            {cone.chord, glm::distance(cone.middle, towards(from)), glm::distance(cone.middle, towards(to))});
      }
    }
  }

  bool may_show(const Canvas& canvas, int constellation) const {
    // Alpha Centauri moves most: by 0.05 in that time, and by 0.01 over that distance.
    constexpr double margin_rad = 0.1;
    if (std::abs(canvas.stars.tdb_days) > 3000 * astro::year_days ||
        glm::length(canvas.stars.sun_m) > 0.05 * astro::light_year_m)
      return true;
    const Cone& cone = cones[constellation];
    return astro::angle_between(cone.middle, canvas.ahead) <
           canvas.reach_rad + 2 * std::asin(cone.chord / 2) + margin_rad;
  }

  std::vector<Cone> cones;
};

class FigurePen {
 public:
  FigurePen(Canvas& canvas, float presence)
      : canvas_(canvas),
        tracer_(canvas, 1, false),
        presence_(presence),
        naming_(std::min(3 * presence, 1.0F) *
                fade(glm::length(canvas.origin_m()) / astro::light_year_m, 400, 60)) {}

  void draw(const Target& target, std::string_view name, std::span<const std::pair<int, int>> lines,
            const FigureStyle& style) {
    const bool is_target = canvas_.view.target == target;
    const glm::vec4 ink{style.line, presence_ * (is_target ? 0.75F : style.strength)};
    glm::dvec3 middle{0};
    for (const auto& [from, to] : lines) {
      const glm::dvec3 first = towards(from);
      const glm::dvec3 second = towards(to);
      middle += first + second;
      if (from == to || !canvas_.may_show(first, glm::distance(first, second) + canvas_.lens.most_rad()))
        continue;
      const glm::dvec3 start = canvas_.lens.seen(first);
      const glm::dvec3 end = canvas_.lens.seen(second);
      // Each line stops short of its stars.
      const double gap = (canvas_.view.chart ? 0 : 5) / canvas_.camera().focal / glm::distance(start, end);
      if (gap < 0.5) tracer_.line({glm::mix(start, end, gap), ink}, {glm::mix(end, start, gap), ink});
    }

    const glm::dvec3 middle_m = canvas_.lens.seen(middle) * astro::parsec_m;
    const auto at = canvas_.on_screen(middle_m);
    if (!at) return;
    const bool is_asterism = &style == &asterism_style;
    canvas_.labels.push_back(
        {.text = picture::Text(name),
         .at = *at,
         .gap = lines.size() == 1 ? 9.0F : 0.0F,
         .size = 12.5F,
         .colour = {style.name, is_target ? 1 : 0.62F * presence_},
         .priority = is_target ? rank::star - 1.5
                               : rank::constellation + 0.1 * std::ssize(lines) + (is_asterism ? 10 : 0),
         .presence = naming_ * canvas_.clear_for_caption(middle_m, 40, 40),
         .handle = target.packed()});
  }

  picture::Lines take() { return tracer_.take(); }

 private:
  glm::dvec3 towards(int star) const {
    return glm::normalize(canvas_.stars.apparent_m(canvas_.library.stars[star]));
  }

  Canvas& canvas_;
  Tracer tracer_;
  float presence_;
  float naming_;
};

}  // namespace

float figure_presence(const Canvas& canvas, const Exposure& exposure) {
  return fade(glm::length(canvas.origin_m()) / astro::light_year_m, 3000, 25) *
         static_cast<float>(glm::smoothstep(3.5, 6.5, exposure.sky_limit_mag - 0.7 * exposure.zoom_mag)) *
         static_cast<float>(glm::smoothstep(0.0, 0.8, canvas.view.scale));
}

void draw_figures(Canvas& canvas, const Exposure& exposure) {
  const ViewState& view = canvas.view;
  const bool figures = view.shows(Layer::figures);
  const bool asterisms = view.shows(Layer::asterisms);
  // They give way to a telescope's field.
  const float presence = figure_presence(canvas, exposure) * fade(view.fov_rad / astro::degree, 1.5, 6);
  if (presence <= 0 || !(figures || asterisms)) return;

  FigurePen pen(canvas, presence);
  const auto& bounds = canvas.library.derived<FigureBounds>();
  for (int index = 0; figures && index < std::ssize(canvas.library.constellations); ++index) {
    const assets::Constellation& constellation = canvas.library.constellations[index];
    const Target target = sky::constellation_target(index);
    if ((!view.culture || target == view.target) && bounds.may_show(canvas, index))
      pen.draw(target, constellation.name, constellation.lines,
               view.culture ? asterism_style : constellation_style);
  }
  if (asterisms || view.culture || view.target.kind == &sky::pattern_kind) {
    const auto& patterns = canvas.library.derived<assets::Patterns>().patterns;
    for (int index = 0; index < std::ssize(patterns); ++index) {
      const assets::Pattern& pattern = patterns[index];
      const Target target{&sky::pattern_kind, index};
      const bool in_culture = pattern.culture && pattern.culture == view.culture;
      if (target == view.target || (pattern.culture ? figures && in_culture : asterisms))
        pen.draw(target, pattern.names.front(), pattern.lines,
                 in_culture ? constellation_style : asterism_style);
    }
  }
  canvas.add(pen.take());
}

}  // namespace orrery::scene::space
