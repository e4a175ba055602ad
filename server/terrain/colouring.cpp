#include "server/terrain/colouring.hpp"

#include <cmath>

namespace orrery::terrain {
namespace {

constexpr Lanes snow_colour{236, 240, 246, 0};
constexpr Lanes rock_colour{104, 97, 88, 0};
constexpr Lanes meadow_colour{96, 110, 58, 0};
constexpr Lanes beach_colour{176, 163, 128, 0};
constexpr Lanes shallows_colour{24, 66, 84, 0};
constexpr Lanes river_colour{30, 54, 68, 0};

}  // namespace

Colouring::Colouring(const Land& land, double texel_m)
    : has_weather_(land.map(Land::Map::water) != nullptr),
      close_(ramp(static_cast<float>(std::log2(texel_m)), 10, 5)) {
  const auto texels_to_pixel = [&](Land::Map which) {
    return land.map(which) != nullptr ? static_cast<float>(land.fineness_m(*land.map(which)) / texel_m) : 1;
  };
  made_up_ = ramp(std::log2(texels_to_pixel(Land::Map::colour)), 0.5F, 3.5F);
  own_made_up_ = ramp(std::log2(texels_to_pixel(Land::Map::own_colour)), 1, 5);
  shore_sharpness_ = std::max(texels_to_pixel(Land::Map::water), 1.0F);
  if (land.map(Land::Map::colour) == nullptr)
    plain_ = Lanes{land.plain_colour().r, land.plain_colour().g, land.plain_colour().b, 0} * 255;
}

Lanes Colouring::weathered(const Sample& sample, float height_m, float slope) const {
  Lanes colour = sample.colour;
  const float lift = (sample.large_detail_m + sample.small_detail_m) * (1 - sample.own) / 400;
  // A pale grey pixel is part snow and part ground; a pale yellow one is sand.
  const float snowy = ramp(colour[2], 62, 215) * ramp(colour[0] - colour[2], 34, 14);
  const float green = ramp(colour[1] - colour[0], -6, 8) * ramp(colour[1], 130, 90);
  const float high = ramp(height_m, 900, 2600);
  colour = mixed(colour, mixed(colour * 0.45F, rock_colour, 0.4F + 0.5F * high), ramp(snowy, 0, 0.45F));
  // Woods and fields, and above them pasture and scree.
  const float wooded = ramp(slope * 1.2F - sample.shade * 12 - lift * high * 2, -0.55F, 0.55F);
  const Lanes open = mixed(colour, meadow_colour, 0.4F * green) * 1.1F;
  colour = mixed(colour, mixed(open, colour * Lanes{0.76F, 0.86F, 0.8F, 0}, wooded),
                 std::max(green, 0.55F * ramp(colour[0], 165, 110) * (1 - high)));
  const float bare =
      std::max(ramp(slope + sample.shade, 0.7F, 1.2F), high * ramp(lift + sample.shade * 2, 0.3F, 1.3F));
  colour = mixed(colour, rock_colour, bare * (0.3F + 0.5F * green)) * (1 + 0.7F * sample.shade);
  const float lying =
      (snowy - 0.4F) * 2.4F + lift * 0.5F + sample.shade * 1.2F - std::max(slope - 0.6F, 0.0F) * 1.9F;
  const float snow = ramp(lying, -0.1F, 0.1F) * ramp(snowy, 0.02F, 0.12F);
  return mixed(sample.colour, mixed(colour, snow_colour, snow), made_up_);
}

Colouring::Texel Colouring::of(const Sample& sample, float height_m, float slope, float river) const {
  Lanes colour =
      has_weather_ ? weathered(sample, height_m, slope) : (sample.colour + plain_) * (1 + sample.shade);
  float water = 0;
  if (sample.water > 0.01F) {
    const float ragged = sample.water + sample.shade * 0.3F * made_up_;
    water = std::clamp((ragged - 0.54F) * shore_sharpness_ + 0.54F, 0.0F, 1.0F);
    // The map may know of ice that the mask does not, and the administrator's heights of land.
    water *= ramp(sample.own_m * sample.sea, 3, 0.5F);
    if (sample.sea_colour[3] > 0.5F) {
      colour = mixed(colour, beach_colour,
                     0.6F * close_ * sample.sea * ramp(ragged, 0.49F, 0.53F) * ramp(colour[2], 200, 150));
      colour = mixed(colour,
                     mixed(sample.sea_colour, shallows_colour, 0.7F * made_up_ * ramp(ragged, 0.95F, 0.5F)),
                     water);
    }
  }
  const float own = std::min(sample.own_colour[3], 1.0F);
  if (river > 0) {
    colour = mixed(colour, river_colour, river);
    water = std::max(water, river * (1 - own));
  }
  if (own > 0)
    colour = colour * (1 - own) + sample.own_colour * (1 + sample.shade * own_made_up_ * (1 - water));
  const float lit = sample.lights * std::max(1 + sample.shade * 5 * made_up_, 0.0F);
  // From afar, a harbour's lights outshine its water.
  const bool is_lit = water < 0.06F || (lit > 40 && shore_sharpness_ < 1.5F);
  colour[3] = is_lit ? 128 + lit / 2 : 128 - 128 * water;
  return {colour, water};
}

}  // namespace orrery::terrain
