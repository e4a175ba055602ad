#include "server/scene/space/drawing/chart/chart.hpp"

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/chart/symbols.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"
#include "server/scene/space/drawing/solids/names.hpp"
#include "server/sky/deep_sky.hpp"

namespace orrery::scene::space {
namespace {

constexpr glm::vec4 black_ink{0, 0, 0, 1};

/// A large body: its limb, the line between its day and night, and the edges of its rings.
void outline_solid(Canvas& canvas, const Solid& solid) {
  canvas.add(picture::Silhouette{solid.view, 1.4F * canvas.mark_scale});
  if (solid.is_sun() || (&solid == &canvas.anchor() && is_on_ground(canvas.library, canvas.view))) return;
  Tracer tracer(canvas, 1, true);
  const auto circle = [&](const glm::dvec3& pole, const glm::dvec3& radii_m) {
    const glm::dvec3 first = across(pole, {0.6, 0.8, 0});
    const glm::dvec3 second = glm::cross(pole, first);
    tracer.curve(
        [&](double angle) {
          const glm::dvec3 point_m = (first * std::cos(angle) + second * std::sin(angle)) * radii_m;
          return Tracer::Point{solid.lensing * (solid.centre_m + solid.seen.icrf_from_body * point_m),
                               black_ink};
        },
        0, 2 * astro::pi, 24);
  };
  const glm::dvec3 radii_m = solid.seen.radii_m;
  circle(glm::normalize(solid.on_body(canvas.body(0).centre_m - solid.centre_m) / radii_m),
         radii_m * (1 + 0.5 / solid.radius_px));
  const assets::Body& body = canvas.library.bodies[solid.target.index];
  if (body.rings) {
    for (const double edge_m : {body.rings->inner_m, body.rings->outer_m})
      circle({0, 0, 1}, glm::dvec3(edge_m * radii_m.x / body.radii_m.x));
  }
  canvas.add(tracer.take());
}

void mark_solid(Canvas& canvas, const Exposure& exposure, const Solid& solid, double magnitude) {
  const auto at = canvas.on_screen(solid.sightline_m, 20);
  if (!at || canvas.in_the_clear(solid) == 0) return;
  const float scale = canvas.mark_scale;
  const assets::Body& body = canvas.library.bodies[solid.target.body().value_or(0)];
  const float disc = std::max(static_cast<float>(solid.radius_px), 7 * scale);
  if (solid.is_sun()) {
    canvas.add(picture::Dots{{{*at, disc, 1.4F * scale, glm::vec4(1)}, {*at, 1.6F * scale}}});
  } else if (solid.radius_px > 3 * scale || 1 / solid.view.tangent > 1e-3) {
    const glm::dvec3 to_sun = glm::normalize(canvas.body(0).centre_m - solid.centre_m);
    canvas.add(picture::Dots{{{*at, disc, 1.2F * scale, {0.25F, 0.25F, 0.25F, 1}}}});
    canvas.add(picture::Phase{
        .at = *at,
        .radius = disc - 1.2F * scale,
        .sunwards = canvas.screen_direction(solid.sightline_m, to_sun),
        .terminator = static_cast<float>(glm::dot(to_sun, solid.centre_m) / solid.distance_m)});
  } else if (magnitude < exposure.star_limit_mag || solid.target == canvas.view.target) {
    const bool is_planet = body.type == assets::BodyType::planet;
    canvas.add(picture::Dots{
        {is_planet ? planet_symbol(*at, scale)
                   : star_symbol(*at, std::min(exposure.star_limit_mag - magnitude, 3.0), scale)}});
  }
}

/// What a drawing becomes on paper.
struct Inker {
  float scale;
  using Inked = std::optional<picture::Drawing>;

  Inked operator()(picture::SkyMap& map) const {
    map.negative = true;
    return std::move(map);
  }
  Inked operator()(picture::Lines& lines) const {
    for (picture::Segment& segment : lines.segments) {
      for (glm::vec4* colour : {&segment.from_colour, &segment.to_colour})
        *colour = {0, 0, 0, std::min(1.4F * colour->a, 1.0F)};
    }
    return std::move(lines);
  }
  Inked operator()(const picture::Sprites& sprites) const {
    picture::Dots dots;
    for (const picture::Sprite& sprite : sprites.sprites) {
      const float light = std::max({sprite.peak.r, sprite.peak.g, sprite.peak.b});
      if (light > 0.2F)
        dots.dots.push_back({sprite.at, (0.6F + sprite.sigma) * scale, 0, {0, 0, 0, std::min(light, 1.0F)}});
    }
    return dots;
  }
  Inked operator()(picture::Fills& fills) const {
    for (picture::Corner& corner : fills.corners) corner.colour = {0, 0, 0, 0.7F * corner.colour.a};
    return std::move(fills);
  }
  Inked operator()(picture::Dots& dots) const { return std::move(dots); }
  Inked operator()(const picture::Phase& phase) const { return phase; }
  Inked operator()(const picture::Silhouette& silhouette) const { return silhouette; }
  Inked operator()(const auto& /*glow*/) const { return std::nullopt; }
};

/// Those that are bright enough for the chart to name.
picture::Dots deep_sky_symbols(const Canvas& canvas) {
  picture::Dots dots;
  for (const WantedLabel& label : canvas.labels) {
    if (label.handle == 0 || label.presence < 0.6F ||
        Target::unpacked(label.handle).kind != &sky::deep_sky_kind)
      continue;
    const auto object = std::ranges::find(canvas.picture.objects, label.handle, &picture::Object::handle);
    if (object != canvas.picture.objects.end() && !object->hidden)
      dots.dots.push_back(deep_sky_symbol(object->at, static_cast<float>(object->radius), canvas.mark_scale));
  }
  return dots;
}

}  // namespace

void chart_solids(Canvas& canvas, const Exposure& exposure) {
  for (const Solid* solid : canvas.solids) {
    const bool is_large = solid->radius_px > 14 * canvas.mark_scale;
    if (!is_large && !canvas.on_screen(solid->sightline_m, 20) && solid->target != canvas.view.target)
      continue;
    const double magnitude = object_of(canvas.library, solid->target)->magnitude(canvas.system).value_or(99);
    is_large ? outline_solid(canvas, *solid) : mark_solid(canvas, exposure, *solid, magnitude);
    name_solid(canvas, exposure, *solid, magnitude);
  }
}

void ink_chart(Canvas& canvas, const Exposure& exposure) {
  picture::Picture& picture = canvas.picture;
  picture.background = glm::vec3(1);
  picture.on_paper = true;
  picture.milky_way = 0;
  picture::List<picture::Drawing> inked;
  for (picture::Drawing& drawing : picture.drawings) {
    if (auto kept = std::visit(Inker{canvas.mark_scale}, drawing)) inked.push_back(std::move(*kept));
  }
  const bool has_map = !inked.empty() && std::holds_alternative<picture::SkyMap>(inked.front());
  inked.insert(inked.begin() + (has_map ? 1 : 0), deep_sky_symbols(canvas));
  picture.drawings = std::move(inked);
  for (WantedLabel& label : canvas.labels) {
    label.colour = {glm::vec3(label.priority < rank::star - 50 ? 0.3F : 0.0F), 1};
    // The constellations are what one finds one's way by, so only the brightest stars come before them.
    if (std::abs(label.priority - rank::constellation) < 50)
      label.priority = rank::star - 1.3 + label.priority / 1e4;
    if (label.priority < rank::compass) label.size *= 0.88F;
  }
  add_chart_key(canvas, exposure);
}

}  // namespace orrery::scene::space
