#include "server/scene/space/drawing/travellers/puffs.hpp"

#include <algorithm>

#include "server/astro/units.hpp"

namespace orrery::scene::space {
namespace {

constexpr float puff_reach = 3.5F;  // In sigmas.

}  // namespace

void Puffs::add(const glm::dvec3& at_m, double sigma_m, const glm::vec3& light) {
  const double distance_m = glm::length(at_m);
  // One that the camera is inside of is no longer a spot.
  const float outside = fade(distance_m / sigma_m, 2, 6);
  if (outside == 0) return;
  const glm::dvec3 seen_m = canvas_.lens.seen(at_m);
  const double stretch = canvas_.camera().stretch(seen_m);
  const double sigma_px = sigma_m / distance_m * canvas_.camera().focal * stretch;
  const auto at = canvas_.on_screen(seen_m, puff_reach * sigma_px + 8);
  if (!at) return;
  // The eye sees little colour in so faint a light.
  const glm::vec3 tint = exposure_.tint(seen_m);
  const double share = gain_ * outside * std::pow(stretch * astro::au_m / distance_m, 2);
  spots_.push_back({*at, static_cast<float>(sigma_px),
                    light * glm::mix(glm::vec3(tint.g), tint, 0.4F) * static_cast<float>(share)});
}

void Puffs::spread(const Spot& spot, picture::Mist& mist, std::vector<float>& weights) {
  // Narrower than a cell, it would twinkle as it crossed them.
  const float sigma = std::hypot(spot.sigma / mist.cell, 0.6F);
  const glm::vec2 middle = (spot.at - mist.corner) / mist.cell - 0.5F;
  const glm::vec2 last(mist.grid.columns - 1, mist.grid.rows - 1);
  const glm::ivec2 low(glm::clamp(glm::ceil(middle - puff_reach * sigma), glm::vec2(0), last + 1.0F));
  const glm::ivec2 high(glm::clamp(glm::floor(middle + puff_reach * sigma), glm::vec2(-1), last));
  const float rim = std::exp(-puff_reach * puff_reach / 2);
  const auto bell = [&](float apart) {
    return std::max(std::exp(-apart * apart / (2 * sigma * sigma)) - rim, 0.0F);
  };
  weights.clear();
  for (int x = low.x; x <= high.x; ++x) weights.push_back(bell(static_cast<float>(x) - middle.x));
  const glm::vec4 peak(spot.light / (6.283F * sigma * sigma * mist.cell * mist.cell), 0);
  for (int y = low.y; y <= high.y; ++y) {
    const glm::vec4 row = peak * bell(static_cast<float>(y) - middle.y);
    glm::vec4* cell = mist.grid.texels.data() + static_cast<std::ptrdiff_t>(y) * mist.grid.columns + low.x;
    for (const float weight : weights) *cell++ += row * weight;
  }
}

std::optional<picture::Mist> Puffs::summed() const {
  constexpr float faintest = 2e-6F;
  const glm::vec2 screen(canvas_.picture.viewport.width, canvas_.picture.viewport.height);
  const auto shows = [](const Spot& spot) {
    return spot.light.g > faintest * 6.283F * (spot.sigma * spot.sigma + 1);
  };
  glm::vec2 low = screen;
  glm::vec2 high(0);
  float work = 0;
  for (const Spot& spot : spots_) {
    if (!shows(spot)) continue;
    const glm::vec2 from = glm::max(spot.at - (puff_reach * spot.sigma + 10), glm::vec2(0));
    const glm::vec2 to = glm::min(spot.at + (puff_reach * spot.sigma + 10), screen);
    low = glm::min(low, from);
    high = glm::max(high, to);
    work += (to.x - from.x) * (to.y - from.y);
  }
  if (low.x >= high.x || low.y >= high.y) return std::nullopt;

  // Showing a cell costs about as much as adding ten spots to it.
  work += 10 * (high.x - low.x) * (high.y - low.y);
  picture::Mist mist{.cell = std::max(canvas_.still() ? 1.0F : 2.0F,
                                      std::ceil(std::sqrt(work / (canvas_.still() ? 8e6F : 8e5F))))};
  mist.corner = glm::floor(low / mist.cell) * mist.cell;
  const glm::ivec2 size(glm::ceil((high - mist.corner) / mist.cell));
  mist.grid = {size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, glm::vec4(0))};
  std::vector<float> weights;
  for (const Spot& spot : spots_) {
    if (shows(spot)) spread(spot, mist, weights);
  }
  // As the square root in between, but fading evenly to nothing, and never quite burning out.
  for (glm::vec4& cell : mist.grid.texels) {
    const float level = std::max({cell.r, cell.g, cell.b});
    cell = glm::min(cell / std::sqrt((level + 0.012F) * (1 + 0.85F * level)), glm::vec4(1));
  }
  return mist;
}

}  // namespace orrery::scene::space
