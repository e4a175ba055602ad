#include "server/terrain/patch.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/terrain/colouring.hpp"
#include "server/terrain/strokes.hpp"
#include "server/terrain/survey.hpp"

namespace orrery::terrain {
namespace {

constexpr int plot_side = Plot::texels + 1;
constexpr int texels_to_cell = Plot::texels / Plot::cells;
constexpr Lanes border_colour{255, 226, 150, 0};

void write_texel(picture::Image& image, int x, int y, Lanes value) {
  constexpr Lanes white{255, 255, 255, 255};
  value = value > Lanes{} ? value : Lanes{};
  const WholeLanes bytes = __builtin_convertvector((value < white ? value : white) + 0.5F, WholeLanes);
  const std::uint32_t packed =
      bytes[0] | bytes[1] << 8 | bytes[2] << 16 | static_cast<std::uint32_t>(bytes[3]) << 24;
  std::memcpy(&image.bytes[image.offset(x, y)], &packed, sizeof packed);
}

/// Turns differences between texels into slopes, on the body's axes. It serves for a whole cell.
struct CellFrame {
  Lanes up{};
  Lanes across{};  ///< The gradient for a difference of 1 over two texels along x.
  Lanes down{};

  template <typename Value>
  Lanes gradient(int index, const Value& value) const {
    return across * (value(index + 1) - value(index - 1)) +
           down * (value(index + Survey::side) - value(index - Survey::side));
  }
};

class PlotMaker {
 public:
  PlotMaker(const Land& land, const Looks& looks, Plot& plot)
      : land_(land), looks_(looks), plot_(plot), probe_(land, looks), survey_(probe_, plot.id, plot.texel_m) {
    heights_m_.resize(std::size_t{Survey::side} * Survey::side);
    for (int y = -1; y <= plot_side; ++y) {
      for (int x = -1; x <= plot_side; ++x) heights_m_[Survey::index(x, y)] = survey_.at(x, y).height_m();
    }
    plot_.good_until = probe_.good_until();
  }

  void make_mesh() {
    constexpr int middle = Plot::texels / 2;
    plot_.origin_m = land_.point_m(up_of(middle, middle), height_m(middle, middle));
    plot_.vertices.reserve(std::size_t{Plot::cells + 1} * (Plot::cells + 1));
    for (int y = 0; y < plot_side; y += texels_to_cell) {
      for (int x = 0; x < plot_side; x += texels_to_cell)
        plot_.vertices.emplace_back(land_.point_m(up_of(x, y), height_m(x, y)) - plot_.origin_m,
                                    height_m(x, y));
    }
    plot_.error_m = {mesh_error_m(2), mesh_error_m(4)};
    for (int quarter = 0; quarter < 4; ++quarter) plot_.quarters[quarter] = bounds_of(quarter);
  }

  void keep_heights() {
    float lowest_m = height_m(0, 0);
    float highest_m = lowest_m;
    for (int y = 0; y < plot_side; ++y) {
      for (int x = 0; x < plot_side; ++x) {
        lowest_m = std::min(lowest_m, height_m(x, y));
        highest_m = std::max(highest_m, height_m(x, y));
      }
    }
    plot_.lowest_m = lowest_m;
    plot_.height_step_m = std::max(highest_m - lowest_m, 1e-3F) / 65000;
    plot_.heights.resize(std::size_t{plot_side} * plot_side);
    const float steps_per_m = 1 / plot_.height_step_m;
    for (int y = 0; y < plot_side; ++y) {
      for (int x = 0; x < plot_side; ++x)
        plot_.heights[y * plot_side + x] =
            static_cast<std::uint16_t>((height_m(x, y) - lowest_m) * steps_per_m);
    }
  }

  void paint() {
    const double radius_m = land_.radii_m().x;
    const std::vector<float> rivers = strokes_on(plot_.id, plot_.texel_m, radius_m, land_.rivers());
    const std::vector<float> borders = looks_.borders
                                           ? strokes_on(plot_.id, plot_.texel_m, radius_m, land_.borders())
                                           : std::vector<float>();
    const Colouring colouring(land_, plot_.texel_m);
    plot_.maps = {plot_side, 2 * plot_side, 4,
                  std::vector<std::uint8_t>(std::size_t{8} * plot_side * plot_side)};
    std::vector<Lanes> leans(std::size_t{plot_side} * plot_side);
    float steepest = 1e-3F;
    // The ground's shades serve as the heights of waves.
    const float wave_m = std::min(plot_.texel_m, 8.0F) * 3;
    std::array<CellFrame, Plot::cells + 1> frames;
    for (int y = 0; y < plot_side; ++y) {
      for (int cell = 0; y % texels_to_cell == 0 && cell <= Plot::cells; ++cell)
        frames[cell] = frame_at(cell * texels_to_cell, y);
      for (int x = 0; x < plot_side; ++x) {
        const int texel = y * plot_side + x;
        const int index = Survey::index(x, y);
        const CellFrame& frame = frames[x / texels_to_cell];
        const Lanes rise = frame.gradient(index, [&](int at) { return heights_m_[at]; });
        const float square = sum_of(rise * rise);
        Colouring::Texel look = colouring.of(survey_.at(index), heights_m_[index], std::sqrt(square),
                                             rivers.empty() ? 0 : rivers[texel]);
        if (!borders.empty()) {
          const float alpha = look.colour[3];
          look.colour = mixed(look.colour, border_colour, 0.85F * borders[texel]);
          look.colour[3] = alpha;
        }
        write_texel(plot_.maps, x, y, look.colour);
        Lanes& lean = leans[texel] = (frame.up - rise) * (1 / std::sqrt(1 + square)) - frame.up;
        if (look.water > 0)
          lean = mixed(lean, frame.gradient(index, [&](int at) { return survey_.at(at).shade; }) * wave_m,
                       look.water);
        steepest = std::max(steepest, sum_of(lean * lean));
      }
    }
    plot_.lean = std::sqrt(steepest);
    for (int y = 0; y < plot_side; ++y) {
      for (int x = 0; x < plot_side; ++x) {
        write_texel(
            plot_.maps, x, plot_side + y,
            leans[y * plot_side + x] * (127 / plot_.lean) + Lanes{128, 128, 128, survey_.at(x, y).clouds});
      }
    }
  }

 private:
  float height_m(int x, int y) const { return heights_m_[Survey::index(x, y)]; }
  glm::vec3 vertex(int x, int y) const { return plot_.vertices[y * (Plot::cells + 1) + x]; }

  glm::dvec3 up_of(int x, int y) const {
    return plot_.id.point(glm::dvec2(x, y) * (1.0 / Plot::texels)).up();
  }

  /// The patch's two axes need not be square to one another.
  CellFrame frame_at(int x, int y) const {
    const glm::dvec3 up = up_of(x, y);
    const glm::dvec3 across = up_of(x + 1, y) - up;
    const glm::dvec3 down = up_of(x, y + 1) - up;
    const double scale = 0.5 / (glm::dot(glm::cross(across, down), up) * land_.radii_m().x);
    const auto lanes = [](const glm::vec3& vector) { return Lanes{vector.x, vector.y, vector.z, 0}; };
    return {lanes(up), lanes(glm::cross(down, up) * scale), lanes(glm::cross(up, across) * scale)};
  }

  float mesh_error_m(int step) const {
    float most = 0;
    for (int y = 0; y <= Plot::cells; ++y) {
      for (int x = 0; x <= Plot::cells; ++x) {
        const int left = std::min(x / step * step, Plot::cells - step);
        const int top = std::min(y / step * step, Plot::cells - step);
        const glm::vec2 share = glm::vec2(x - left, y - top) / static_cast<float>(step);
        const glm::vec3 apart =
            vertex(x, y) -
            glm::mix(glm::mix(vertex(left, top), vertex(left + step, top), share.x),
                     glm::mix(vertex(left, top + step), vertex(left + step, top + step), share.x), share.y);
        most = std::max(most, glm::dot(apart, apart));
      }
    }
    return std::sqrt(most);
  }

  Plot::Quarter bounds_of(int quarter) const {
    constexpr int half = Plot::cells / 2;
    const int left = quarter % 2 * half;
    const int top = quarter / 2 * half;
    Plot::Quarter bounds{.middle_m = vertex(left + half / 2, top + half / 2), .highest_m = -1e9};
    float lowest_m = 1e9;
    for (int y = top; y <= top + half; ++y) {
      for (int x = left; x <= left + half; ++x) {
        bounds.reach_m = std::max(bounds.reach_m, glm::distance(bounds.middle_m, vertex(x, y)));
        lowest_m = std::min(lowest_m, height_m(x * texels_to_cell, y * texels_to_cell));
        bounds.highest_m = std::max(bounds.highest_m, height_m(x * texels_to_cell, y * texels_to_cell));
      }
    }
    bounds.slope = (bounds.highest_m - lowest_m) / (plot_.texel_m * Plot::texels / 2);
    // Finer patches hold more than this one knows of.
    const float unknown_m = std::min(2 * plot_.texel_m, static_cast<float>(land_.terrain().highest_m));
    bounds.reach_m += unknown_m;
    bounds.highest_m += unknown_m;
    return bounds;
  }

  const Land& land_;
  const Looks& looks_;
  Plot& plot_;
  Probe probe_;
  Survey survey_;
  std::vector<float> heights_m_;
};

}  // namespace

float Plot::height_m(const glm::dvec2& share) const {
  const glm::vec2 at = glm::clamp(glm::vec2(share) * float{texels}, 0.0F, texels - 1e-3F);
  const auto x = static_cast<int>(at.x);
  const auto y = static_cast<int>(at.y);
  const float across = at.x - static_cast<float>(x);
  return glm::mix(glm::mix(height_m(x, y), height_m(x + 1, y), across),
                  glm::mix(height_m(x, y + 1), height_m(x + 1, y + 1), across), at.y - static_cast<float>(y));
}

double texel_m(const Land& land, int level) {
  return astro::pi / 2 * land.radii_m().x / Plot::texels / (1 << level);
}

std::shared_ptr<const Plot> make_plot(const Land& land, const Looks& looks, const PatchId& id) {
  const auto plot = std::make_shared<Plot>();
  plot->id = id;
  plot->texel_m = static_cast<float>(texel_m(land, id.level));
  PlotMaker maker(land, looks, *plot);
  maker.make_mesh();
  maker.keep_heights();
  maker.paint();
  plot->bytes = sizeof(Plot) + plot->maps.bytes.size() + plot->heights.size() * sizeof(std::uint16_t) +
                plot->vertices.size() * sizeof(glm::vec4);
  return plot;
}

}  // namespace orrery::terrain
