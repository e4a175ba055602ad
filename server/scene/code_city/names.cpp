#include "server/scene/code_city/names.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include "render/picture/block_projection.hpp"
#include "server/city/json_value.hpp"
#include "server/city/theme.hpp"
#include "server/scene/common/label_placer.hpp"

namespace orrery::scene::code_city {
namespace {

constexpr std::size_t most_names = 120;
constexpr std::size_t longest_name = 48;
/// How large on screen, in CSS pixels, a thing must be to earn its name.
constexpr float named_building_px = 22;
constexpr float named_district_px = 40;

struct Candidate {
  std::uint32_t element = 0;
  float size_px = 0;
  float claim = 0;  ///< Its size over the size that earns a name.
};

/// The strongest so many, without a list of all.
class Strongest {
 public:
  void offer(const Candidate& candidate) {
    if (count_ == most_names) {
      if (candidate.claim <= heap_[0].claim) return;
      std::ranges::pop_heap(heap_, std::greater{}, &Candidate::claim);
      --count_;
    }
    heap_[count_++] = candidate;
    std::ranges::push_heap(heap_.begin(), heap_.begin() + count_, std::greater{}, &Candidate::claim);
  }
  std::span<const Candidate> all() const { return {heap_.data(), count_}; }
  float least_claim() const { return count_ == most_names ? heap_[0].claim : 1; }

 private:
  std::array<Candidate, most_names> heap_{};
  std::size_t count_ = 0;
};

/// A district goes by what its name adds to its parent's, or by as many of its last parts as fit.
picture::Text short_name(const city::City& city, std::uint32_t index, float room_px,
                         const picture::Font& font) {
  constexpr std::string_view separators = "./:\\";
  const city::Element& element = city.elements[index];
  std::string_view name = element.name;
  if (!city.is_building(index)) {
    const std::string_view parent =
        element.district == city::none ? "" : city.elements[element.district].name;
    if (!parent.empty() && name.starts_with(parent) &&
        name.find_first_of(separators, parent.size()) == parent.size()) {
      name.remove_prefix(std::min(name.find_first_not_of(separators, parent.size()), name.size() - 1));
    }
    while (name.size() > longest_name || font.width(name, 12) > room_px) {
      const std::size_t part = name.find_first_not_of(separators, name.find_first_of(separators));
      if (part == std::string_view::npos) break;
      name.remove_prefix(part);
    }
  }
  const std::string_view kept = city::cut_to(name, longest_name);
  picture::Text text = kept;
  if (kept.size() < name.size()) text.append("…");
  return text;
}

/// A small plate is named in its middle. A large one is named at its near edge, clear of what stands on it.
glm::dvec3 place_on_plate(const picture::Block& plate, const glm::dvec3& middle,
                          const picture::Camera& camera, float size_px) {
  constexpr double margin = 1.3;
  const glm::dvec3 towards{-camera.right().z, 0, camera.right().x};
  const glm::dvec3 half = glm::max(glm::dvec3(plate.high - plate.low) / 2.0 - margin, 0.0);
  const double to_edge =
      std::min(half.x / (std::abs(towards.x) + 1e-9), half.z / (std::abs(towards.z) + 1e-9));
  const double to_margin_px = size_px * margin / std::max({half.x, half.z, margin});
  return middle + towards * to_edge * glm::smoothstep(3.0, 7.0, std::max(to_margin_px, size_px / 70.0));
}

/// Looks only into those parts of the city that are in sight and could hold a stronger claim.
class CandidateFinder {
 public:
  CandidateFinder(const city::Model& model, const Choice& choice, const Appearance& appearance,
                  const glm::dvec3& eye, const picture::Picture& picture)
      : model_(model),
        appearance_(appearance),
        camera_(picture.camera),
        eye_(eye),
        selected_(choice.selected),
        projection_(eye, picture.camera, picture.viewport, {0, picture.viewport.height_px}),
        text_px_(static_cast<float>(picture.viewport.pixel_ratio() * picture.viewport.text_scale)) {}

  Strongest find() {
    constexpr float selected_claim = 1e9F;
    if (selected_ != city::none) offer(selected_, selected_claim, 0);
    for (const std::uint32_t element : appearance_.related) {
      const picture::Block& block = model_.block(element);
      if (element != selected_ && (block.groups & appearance_.hidden) == 0 && block.high.y > block.low.y)
        offer(element, 1, 4);
    }
    if (!model_.shapes().slabs().empty()) search(model_.shapes().slabs(), 0, named_district_px);
    if (!model_.shapes().towers().empty()) search(model_.shapes().towers(), 0, named_building_px);
    return strongest_;
  }

 private:
  void search(std::span<const picture::BlockCell> cells, std::uint32_t index, float named_px) {
    const picture::BlockCell& cell = cells[index];
    const float largest_px = cell.girth * projection_.px_per_unit(cell.low, cell.high) / text_px_;
    if ((cell.groups & appearance_.hidden) != 0 || largest_px <= named_px * strongest_.least_claim() ||
        projection_.misses(cell))
      return;
    if (!cell.is_one_block()) {
      const bool lower_is_nearer = projection_.eye()[cell.axis] < cell.cut;
      search(cells, lower_is_nearer ? index + 1 : cell.upper_half, named_px);
      search(cells, lower_is_nearer ? cell.upper_half : index + 1, named_px);
    } else if (cell.largest < model_.city().elements.size() && cell.largest != selected_ &&
               !std::ranges::binary_search(appearance_.related, cell.largest)) {
      offer(cell.largest, 0, 1);
    }
  }

  /// Its claim is `head_start`, and `weight` times what its size earns.
  void offer(std::uint32_t element, float head_start, float weight) {
    const picture::Block& block = model_.block(element);
    const float ahead = projection_.project((block.low + block.high) / 2.0F).z;
    if (ahead <= 0) return;
    const float size_px = block.girth() * projection_.focal_px() / text_px_ / ahead;
    const float claim = head_start + weight * size_px / (block.slab ? named_district_px : named_building_px);
    if (claim <= strongest_.least_claim()) return;
    const auto at = camera_.project(glm::dvec3(model_.top_of(element)) - eye_);
    if (at && camera_.sees(*at, block.slab ? size_px : 0)) strongest_.offer({element, size_px, claim});
  }

  const city::Model& model_;
  const Appearance& appearance_;
  const picture::Camera& camera_;
  glm::dvec3 eye_;
  std::uint32_t selected_;
  picture::BlockProjection projection_;
  float text_px_;  ///< Real pixels to one of the text's.
  Strongest strongest_;
};

/// Whether a name at that point would lie on another tower. A district's may lie on its own, or on small
/// ones.
bool is_behind_a_tower(const city::Model& model, std::uint32_t element, const glm::dvec3& point,
                       const glm::dvec3& eye, std::uint8_t hidden, const picture::Camera& camera) {
  const auto hit = model.shapes().first_tower(eye, point - eye, hidden);
  if (!hit || hit->distance >= 1 || model.city().is_within(hit->block, element)) return false;
  const double ahead = hit->distance * glm::dot(point - eye, camera.forward());
  return model.city().is_building(element) ||
         model.block(hit->block).girth() * camera.focal > named_building_px * ahead;
}

/// Lays a dark strip under the labels from `first` on, since they stand on pale roofs and among arcs.
void back_names(std::ptrdiff_t first, picture::Picture& picture) {
  picture::List<picture::Label>& labels = picture.labels;
  if (picture.detail == picture::Detail::still) {
    // At rest, a name that is half faded would only look like a fault.
    const auto faint = [](const picture::Label& label) { return label.colour.a < 0.3F; };
    labels.erase(std::remove_if(labels.begin() + first, labels.end(), faint), labels.end());
    for (picture::Label& label : labels) label.colour.a = 1;
  }
  picture::Lines& strips = picture.label_backs;
  for (picture::Label& label : std::span(labels).subspan(first)) {
    label.backed = true;
    const glm::vec4 colour{city::theme::text_backing, 0.62F * label.colour.a};
    const float margin = label.size / 4;
    const float y = label.box.y + label.box.w / 2;
    strips.segments.push_back({{label.box.x - margin, y},
                               {label.box.x + label.box.z + margin, y},
                               colour,
                               colour,
                               label.box.w + 1});
  }
}

}  // namespace

void add_names(const city::Model& model, const Choice& choice, const Appearance& appearance,
               const glm::dvec3& eye, float bottom, picture::Picture& picture) {
  namespace theme = city::theme;
  const Strongest strongest = CandidateFinder(model, choice, appearance, eye, picture).find();
  const bool has_focus = choice.selected != city::none || choice.cycle != nullptr;
  picture::List<WantedLabel> wanted;
  wanted.reserve(most_names);
  const bool lists_objects = picture.detail == picture::Detail::still;
  for (const auto& [element, size_px, claim] : strongest.all()) {
    const picture::Block& block = model.block(element);
    const bool selected = element == choice.selected;
    const bool related = std::ranges::binary_search(appearance.related, element);
    const glm::dvec3 top = model.top_of(element);
    const glm::dvec3 place = block.slab && choice.shows(Layer::buildings)
                                 ? place_on_plate(block, top, picture.camera, size_px)
                                 : top;
    // The selection shows through what stands before it.
    const bool behind =
        !selected && is_behind_a_tower(model, element, place, eye, appearance.hidden, picture.camera);
    if (const auto middle = picture.camera.project(top - eye);
        lists_objects && middle && picture.camera.sees(*middle)) {
      picture.objects.push_back({std::string(model.city().elements[element].id), *middle, size_px / 2,
                                 glm::distance(top, eye), claim, behind && !block.slab});
    }
    const auto at = picture.camera.project(place - eye);
    if (!at || !choice.shows(Layer::labels) || behind) continue;

    const glm::vec3 extent = block.high - block.low;
    const float size = selected ? 14 : block.slab ? 12.5F : 11.5F;
    const float above_legend = (bottom - static_cast<float>(at->y)) / size - 1.5F;
    const glm::vec3 colour = selected                ? theme::text
                             : has_focus && !related ? theme::quiet_text
                             : block.slab            ? theme::district_text
                                                     : theme::text;
    wanted.push_back({.text = short_name(model.city(), element, 1.1F * size_px, *picture.font),
                      .at = *at - glm::dvec2(0, !block.slab && size_px < named_building_px ? size : 0),
                      .size = size,
                      .colour = {colour, 1},
                      .priority = (selected  ? 100
                                   : related ? 50
                                             : 0) +
                                  std::log1p(extent.x * extent.z + extent.y),
                      .presence = std::clamp(
                          std::min((claim / strongest.least_claim() - 1) * 8, above_legend), 0.0F, 1.0F)});
    if (related) wanted.back().presence = std::clamp(above_legend, 0.0F, 1.0F);
  }
  const auto first = static_cast<std::ptrdiff_t>(picture.labels.size());
  place_labels(wanted, picture);
  back_names(first, picture);
}

}  // namespace orrery::scene::code_city
