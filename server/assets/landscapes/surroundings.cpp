#include "server/assets/landscapes/surroundings.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/library.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

constexpr int skyline_columns = 4096;

/// Landscapes are often made where the case of a name does not matter.
std::filesystem::path in_any_case(const std::filesystem::path& file) {
  std::error_code absent;
  if (std::filesystem::exists(file, absent)) return file;
  for (const std::filesystem::path& other : std::filesystem::directory_iterator(file.parent_path(), absent)) {
    if (lower_case(other.filename().string()) == lower_case(file.filename().string())) return other;
  }
  return file;
}

picture::Image read_premultiplied(const std::filesystem::path& file, Surroundings::Reading reading) {
  const auto mask_file = file.parent_path() / (file.stem().string() + "-mask.png");
  const picture::Image mask =
      std::filesystem::exists(mask_file) ? read_image(mask_file, 1) : picture::Image{};
  picture::Image image =
      mask.width > 0 && reading == Surroundings::Reading::outline
          ? picture::Image{mask.width, mask.height, 4, std::vector<std::uint8_t>(4 * mask.bytes.size())}
          : read_image(file, 4);
  if (mask.width > 0 && (mask.width != image.width || mask.height != image.height))
    refuse(mask_file, "", "is not the same size as " + file.string());
  for (std::size_t texel = 0; texel < image.bytes.size() / 4; ++texel) {
    std::uint8_t* rgba = &image.bytes[4 * texel];
    if (mask.width > 0) rgba[3] = mask.bytes[texel];
    for (int channel = 0; channel < 3; ++channel)
      rgba[channel] = static_cast<std::uint8_t>(rgba[channel] * rgba[3] / 255);
  }
  return image;
}

/// Bilinear, from (0, 0) at the top left to (1, 1).
glm::vec4 sampled(const picture::Image& image, const glm::dvec2& uv) {
  const glm::vec2 last(image.width - 1, image.height - 1);
  const glm::vec2 at = glm::clamp(glm::vec2(uv) * (last + 1.0F) - 0.5F, glm::vec2(0), last);
  const glm::ivec2 low(at);
  const glm::ivec2 high(glm::min(at + 1.0F, last));
  const glm::vec2 share = at - glm::vec2(low);
  const auto texel = [&](int x, int y) {
    const std::uint8_t* rgba = &image.bytes[image.offset(x, y)];
    return glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]);
  };
  return glm::mix(glm::mix(texel(low.x, low.y), texel(high.x, low.y), share.x),
                  glm::mix(texel(low.x, high.y), texel(high.x, high.y), share.x), share.y);
}

/// A panorama's left edge is in the east.
double share_of_turn(double azimuth_deg) { return glm::fract((azimuth_deg - 90) / 360); }

}  // namespace

Surroundings::Surroundings(const LandscapePlan& plan, Reading reading) : plan_(plan) {
  constexpr std::size_t most_bytes = std::size_t{16384} * 8192 * 4;
  std::size_t bytes = 0;
  for (const std::filesystem::path& file : plan.pictures) {
    bytes += pictures_.emplace_back(read_premultiplied(in_any_case(file), reading)).bytes.size();
    if (bytes > most_bytes) refuse(file, "", "brings the landscape to more than 16384 x 8192 pixels");
  }
  if (const auto* polygon = std::get_if<LandscapePlan::Polygon>(&plan.layout))
    skyline_ = parse_skyline(read_any_text(in_any_case(polygon->file), 4), *polygon);
  if (plan.ground_colour) {
    ground_ = glm::vec4(*plan.ground_colour * 255.0, 255);
    return;
  }
  constexpr int samples = 64;
  glm::vec4 sum(0);
  for (int step = 0; step < samples; ++step) {
    const double angle = 2 * astro::pi * step / samples;
    sum += sampled(pictures_.back(), std::holds_alternative<LandscapePlan::Spherical>(plan.layout)
                                         ? glm::dvec2(static_cast<double>(step) / samples, 0.99)
                                         : 0.5 + 0.48 * glm::dvec2(std::cos(angle), std::sin(angle)));
  }
  if (sum.a > 0) ground_ = sum * (255 / sum.a);
}

int Surroundings::width() const {
  double columns = pictures_.empty() ? skyline_columns : pictures_[0].width;
  if (const auto* strips = std::get_if<LandscapePlan::Strips>(&plan_.layout))
    columns *= static_cast<double>(strips->sides.size()) * strips->repeats;
  if (const auto* fisheye = std::get_if<LandscapePlan::Fisheye>(&plan_.layout))
    columns *= astro::pi * 180 / fisheye->field;
  return static_cast<int>(std::clamp(columns, 2048.0, 8192.0));
}

picture::Image Surroundings::panorama(int width, double top_deg) const {
  const int height = static_cast<int>(std::ceil(width * (top_deg + 90) / 360));
  picture::Image image{width, height, 4, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
  std::visit(
      [&](const auto& layout) {
        for (int y = 0; y < height; ++y) {
          const double elevation_deg = top_deg - (y + 0.5) * (top_deg + 90) / height;
          for (int x = 0; x < width; ++x) {
            const glm::vec4 rgba = seen(layout, (x + 0.5) * 360 / width - plan_.turn, elevation_deg) + 0.5F;
            for (int channel = 0; channel < 4; ++channel)
              image.bytes[image.offset(x, y) + channel] =
                  static_cast<std::uint8_t>(std::min(rgba[channel], 255.0F));
          }
        }
      },
      plan_.layout);
  return image;
}

glm::vec4 Surroundings::seen(const LandscapePlan::Spherical& layout, double azimuth_deg,
                             double elevation_deg) const {
  if (elevation_deg > layout.top) return glm::vec4(0);
  if (elevation_deg < layout.bottom) return ground_;
  return sampled(pictures_[0],
                 {share_of_turn(azimuth_deg), (layout.top - elevation_deg) / (layout.top - layout.bottom)});
}

glm::vec4 Surroundings::seen(const LandscapePlan::Fisheye& layout, double azimuth_deg,
                             double elevation_deg) const {
  // South is at the top, and east at the right.
  const double out = (90 - elevation_deg) / layout.field;
  const double azimuth = azimuth_deg * astro::degree;
  return out > 0.5 ? ground_
                   : sampled(pictures_[0], 0.5 + out * glm::dvec2(std::sin(azimuth), std::cos(azimuth)));
}

glm::vec4 Surroundings::seen(const LandscapePlan::Strips& layout, double azimuth_deg,
                             double elevation_deg) const {
  const double height = std::tan(elevation_deg * astro::degree);
  const double up =
      ((layout.by_angle ? elevation_deg : height) - layout.bottom) / (layout.top - layout.bottom);
  if (up > 1) return glm::vec4(0);
  glm::vec4 colour(0);
  if (up >= 0) {
    const double along =
        share_of_turn(azimuth_deg) * static_cast<double>(layout.sides.size()) * layout.repeats;
    const auto& [picture, corners] = layout.sides[static_cast<std::size_t>(along) % layout.sides.size()];
    colour = sampled(pictures_[picture], {glm::mix(corners.x, corners.z, glm::fract(along)),
                                          1 - glm::mix(corners.y, corners.w, up)});
  }
  if (colour.a > 254.5F || (up >= 0 && height >= layout.ground_height)) return colour;
  // Before it is turned, the ground has south at its right and east at its top.
  const double out =
      height < layout.ground_height && height < 0 ? std::max(layout.ground_height / height, 0.0) : 1;
  const double angle = (180 - azimuth_deg - plan_.turn - layout.ground_turn) * astro::degree;
  const glm::vec4 ground =
      sampled(pictures_.back(), 0.5 + 0.5 * out * glm::dvec2(std::cos(angle), -std::sin(angle)));
  return colour + (ground + ground_ * (1 - ground.a / 255)) * (1 - colour.a / 255);
}

glm::vec4 Surroundings::seen(const LandscapePlan::Polygon& /*layout*/, double azimuth_deg,
                             double elevation_deg) const {
  const double azimuth = glm::mod(azimuth_deg, 360.0);
  const auto next =
      std::ranges::upper_bound(skyline_, azimuth, {}, [](const glm::dvec2& point) { return point.x; });
  const glm::dvec2 from = next == skyline_.begin() ? skyline_.back() - glm::dvec2(360, 0) : *(next - 1);
  const glm::dvec2 to = next == skyline_.end() ? skyline_.front() + glm::dvec2(360, 0) : *next;
  const glm::dvec2 along = to - from;
  const double below_deg = ((azimuth - from.x) * along.y - (elevation_deg - from.y) * along.x) /
                           std::max(std::hypot(along.x, along.y), 1e-9);
  return ground_ * static_cast<float>(std::clamp(0.5 + below_deg * skyline_columns / 360, 0.0, 1.0));
}

}  // namespace orrery::assets
