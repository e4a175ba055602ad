#include <fmt/format.h>

#include "server/astro/calendar.hpp"
#include "server/scene/common/zones.hpp"
#include "server/scene/space/drawing/chart/chart.hpp"
#include "server/scene/space/drawing/chart/symbols.hpp"
#include "server/scene/space/reports/nearby.hpp"
#include "server/sky/surface_points.hpp"
#include "server/sky/translations.hpp"

namespace orrery::scene::space {
namespace {

std::string chart_title(const Canvas& canvas) {
  const ViewState& view = canvas.view;
  const std::string_view language = canvas.picture.viewport.language;
  if (!is_on_ground(canvas.library, view)) return sky::full_name_of(canvas.library, view.target, language);
  if (const assets::Place* place = place_near(canvas.library, view, 0.15)) return place->full_name();
  const protocol::Coordinates here = Ground(canvas.library, view).coordinates(view.offset_m);
  return name_of(sky::SurfacePoint{view.anchor.index, here.latitude_deg, here.longitude_deg}, 2);
}

std::string chart_time(const Canvas& canvas) {
  const double utc_days = canvas.view.time.utc_days;
  const std::string_view zone = time_zone_of(canvas.library, canvas.view);
  if (zone.empty()) return astro::date_in_words(utc_days);
  return astro::date_in_words(Zone(zone).wall_days(utc_days), zone);
}

/// Sets lines of text and symbols on strips of clean paper.
class KeyWriter {
 public:
  explicit KeyWriter(Canvas& canvas)
      : canvas_(canvas),
        text_scale_(static_cast<float>(canvas.picture.viewport.text_scale)),
        unit_(canvas.mark_scale * text_scale_) {}

  /// `middle` is how far down the line is, or up from the bottom if it is negative.
  void start_line(float middle, float size) {
    const auto height = static_cast<float>(canvas_.picture.viewport.height);
    pen_ = {14 * unit_, middle < 0 ? height + middle * unit_ : middle * unit_};
    size_ = size;
  }

  void write(std::string_view text) {
    const float width = canvas_.picture.font->width(picture::Text(text), size_ * unit_);
    canvas_.labels.push_back({.text = picture::Text(text),
                              .at = pen_,
                              .gap = 1,
                              .size = size_,
                              .colour = {0, 0, 0, 1},
                              .priority = rank::target + 50,
                              .fixed = true});
    advance(width + 9 * unit_);
  }

  void show(picture::Dot symbol) {
    const float room = symbol.radius + unit_;
    symbol.at = pen_ + glm::vec2(room, 0);
    symbols_.dots.push_back(symbol);
    advance(2 * room + unit_);
  }

  void finish() {
    canvas_.add(std::move(strips_));
    canvas_.add(std::move(symbols_));
  }

 private:
  void advance(float by) {
    const glm::vec2 from = pen_ - glm::vec2(5 * unit_, 0);
    pen_.x += by;
    strips_.segments.push_back({from, pen_, glm::vec4(1), glm::vec4(1), 1.7F * size_ * text_scale_});
  }

  Canvas& canvas_;
  float text_scale_;
  float unit_;
  glm::vec2 pen_{0};
  float size_ = 12;
  picture::Lines strips_;
  picture::Dots symbols_;
};

}  // namespace

void add_chart_key(Canvas& canvas, const Exposure& exposure) {
  const picture::Viewport& viewport = canvas.picture.viewport;
  if (std::min(viewport.width, viewport.height) < 300) return;
  const float scale = canvas.mark_scale;
  KeyWriter key(canvas);
  key.start_line(22, 17);
  key.write(chart_title(canvas));
  key.start_line(43, 11);
  key.write(chart_time(canvas));

  key.start_line(-58, 10);
  key.write("Magnitude");
  key.start_line(-39, 10);
  const auto faintest = static_cast<int>(std::floor(exposure.star_limit_mag));
  for (int magnitude = faintest - 5; magnitude <= faintest; ++magnitude) {
    key.show(star_symbol({}, exposure.star_limit_mag - magnitude, scale));
    key.write(fmt::format("{}{}", magnitude < 0 ? "−" : "", std::abs(magnitude)));
  }
  key.start_line(-18, 10);
  key.show(planet_symbol({}, scale));
  key.write("Planet");
  key.show(deep_sky_symbol({}, 0, scale));
  key.write("Cluster, nebula or galaxy");
  key.finish();
}

}  // namespace orrery::scene::space
