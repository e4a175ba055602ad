#include "server/scene/city/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <glm/common.hpp>

#include "server/city/theme.hpp"

namespace orrery::scene::town {
namespace {

namespace theme = city::theme;
using city::Arrow;
using city::none;

constexpr float faded_alpha = 0.08F;
constexpr float tangle_thickening = 1.8F;

float weight_of(std::uint32_t count, std::uint32_t largest) {
  return largest <= 1 ? 1 : std::log1p(static_cast<float>(count)) / std::log1p(static_cast<float>(largest));
}

/// 1 for a few arcs, and less for so many that they would hide the city and each other.
float thinning_for(std::size_t count, float uncrowded) {
  return std::clamp(std::sqrt(uncrowded / static_cast<float>(std::max<std::size_t>(count, 1))), 0.22F, 1.0F);
}

class Dresser {
 public:
  Dresser(const city::Model& model, const Choice& choice)
      : model_(model), city_(model.city()), choice_(choice) {
    if (!choice.shows(Layer::buildings)) out_.hidden |= city::building_group;
    if (!choice.shows(Layer::externals)) out_.hidden |= city::stub_group;
    focus_ = choice.selected != none || !choice.shows(Layer::arrows) ? choice.selected : choice.hovered;
    if (focus_ != none && !visible(focus_)) focus_ = none;
  }

  Appearance dress() {
    if (choice_.cycle != nullptr) {
      add_cycle(*choice_.cycle);
    } else {
      if (choice_.shows(Layer::arrows)) add_resting();
      if (choice_.shows(Layer::tangles)) {
        add_tangles(city_.district_arrows);
        add_tangles(city_.arrows);
      }
    }
    if (focus_ != none) add_focus(city_.is_building(focus_) ? city_.arrows : city_.district_arrows);
    if (choice_.hovered != none) out_.tints.push_back({choice_.hovered, theme::text});
    if (choice_.selected != none) tint(choice_.selected, theme::selection, Meaning::selection);
    std::ranges::sort(out_.related);
    return std::move(out_);
  }

 private:
  bool visible(std::uint32_t element) const { return (model_.block(element).groups & out_.hidden) == 0; }
  bool visible(const Arrow& arrow) const {
    return out_.hidden == 0 || (visible(arrow.from) && visible(arrow.to));
  }
  bool in_focus(const Arrow& arrow) const { return arrow.from == focus_ || arrow.to == focus_; }
  bool tangled(const Arrow& arrow) const { return arrow.feedback && choice_.shows(Layer::tangles); }
  void mean(Meaning meaning) { out_.meanings |= 1U << static_cast<unsigned>(meaning); }

  /// A plate takes only some of the colour, or it would outshine what stands on it.
  void tint(std::uint32_t element, const glm::vec3& colour, Meaning meaning) {
    const float share = city_.is_building(element) ? 1 : meaning == Meaning::selection ? 0.45F : 0.26F;
    out_.tints.push_back({element, glm::mix(model_.block(element).colour, colour, share)});
    mean(meaning);
  }

  void add(const Arrow& arrow, const glm::vec3& colour, float alpha, float width, Meaning meaning) {
    picture::Arc arc = model_.arc(arrow.from, arrow.to);
    // Opposite arcs each bow to their right, or their colours would mix into one that means something else.
    if (arrow.mutual) arc.control += 0.1F * glm::vec3(arc.from.z - arc.to.z, 0, arc.to.x - arc.from.x);
    arc.colour = {colour, alpha};
    arc.width = width;
    arc.dashed = arrow.inferred;
    out_.arcs.push_back(arc);
    mean(meaning);
  }

  void add_by_provenance(const Arrow& arrow, float alpha, float width) {
    add(arrow, arrow.inferred ? theme::inferred : theme::declared, alpha, width,
        arrow.inferred ? Meaning::inferred : Meaning::declared);
  }

  /// Visits the first `most` that pass, the lightest first so that the heaviest end up on top.
  template <typename Test, typename Visit>
  Tally for_heaviest(std::span<const Arrow> arrows, std::size_t most, Test test, Visit visit) const {
    std::vector<const Arrow*> chosen;
    std::size_t passed = 0;
    for (const Arrow& arrow : arrows) {
      if (test(arrow) && visible(arrow) && ++passed <= most) chosen.push_back(&arrow);
    }
    for (const Arrow* arrow : chosen | std::views::reverse) {
      visit(*arrow, weight_of(arrow->count, arrows.front().count), chosen.size());
    }
    return {chosen.size(), passed};
  }

  void add_resting() {
    out_.arrows = for_heaviest(
        city_.arrows, max_resting_arcs, [&](const Arrow& arrow) { return !tangled(arrow); },
        [&](const Arrow& arrow, float weight, std::size_t count) {
          if (in_focus(arrow)) return;
          const float alpha = (0.3F + 0.55F * weight) * thinning_for(count, 70);
          const bool faded = focus_ != none || (choice_.shows(Layer::tangles) && count == max_resting_arcs);
          add_by_provenance(arrow, faded ? std::min(faded_alpha, alpha / 3) : alpha, count > 200 ? 1 : 1.3F);
        });
  }

  void add_tangles(std::span<const Arrow> arrows) {
    const Tally tally = for_heaviest(
        arrows, max_resting_arcs / 2, [](const Arrow& arrow) { return arrow.feedback; },
        [&](const Arrow& arrow, float weight, std::size_t count) {
          if (in_focus(arrow)) return;
          const float alpha = (0.3F + 0.55F * weight) * thinning_for(count, 120);
          add(arrow, theme::tangle, focus_ != none ? faded_alpha : alpha, 1.3F * tangle_thickening,
              Meaning::tangle);
        });
    out_.tangles = {out_.tangles.drawn + tally.drawn, out_.tangles.of + tally.of};
  }

  void add_focus(std::span<const Arrow> arrows) {
    const bool of_building = city_.is_building(focus_);
    // Fan-in comes last, and so gives its colour to an element that is both.
    for (const bool inward : {false, true}) {
      const bool wanted = of_building || choice_.shows(inward ? Layer::fan_in : Layer::fan_out);
      const glm::vec3 hue = inward ? theme::fan_in : theme::fan_out;
      const Meaning direction = inward ? Meaning::fan_in : Meaning::fan_out;
      const auto test = [&](const Arrow& arrow) {
        return (inward ? arrow.to : arrow.from) == focus_ && (wanted || tangled(arrow));
      };
      for_heaviest(arrows, arrows.size(), test, [&](const Arrow& arrow, float weight, std::size_t count) {
        const float alpha = (0.3F + 0.7F * weight) * thinning_for(count, 150);
        const float width = std::max((of_building ? 2.2F : 3) * thinning_for(count, 25), 1.0F);
        if (tangled(arrow)) {
          add(arrow, theme::tangle, alpha, width * tangle_thickening, Meaning::tangle);
        } else if (of_building) {
          add_by_provenance(arrow, alpha, width);
        } else {
          add(arrow, arrow.inferred ? glm::mix(hue, theme::inferred_grey, theme::inferred_greying) : hue,
              alpha, width * (inward ? 1.3F : 1), arrow.inferred ? Meaning::inferred_module : direction);
        }
        const std::uint32_t far_end = inward ? arrow.from : arrow.to;
        tint(far_end, hue, direction);
        out_.related.push_back(far_end);
      });
    }
  }

  void add_cycle(const city::Cycle& cycle) {
    const auto element_of = [&](std::uint32_t node) { return city_.find(choice_.navigator->nodes[node].id); };
    for (const std::uint32_t node : cycle.members) {
      const std::uint32_t element = element_of(node);
      if (element == none) continue;
      tint(element, theme::cycle, Meaning::cycle);
      out_.related.push_back(element);
    }
    std::uint32_t largest = 0;
    for (const city::CycleEdge& edge : cycle.edges) largest = std::max(largest, edge.count);
    const std::size_t count = std::min(cycle.edges.size(), max_cycle_arcs);
    out_.cycle_arcs = {count, cycle.edges.size()};
    for (const city::CycleEdge& edge : std::span(cycle.edges).first(count) | std::views::reverse) {
      const Arrow arrow{
          element_of(edge.from), element_of(edge.to), edge.count, edge.inferred, edge.cut, true};
      if (arrow.from == none || arrow.to == none || !visible(arrow)) continue;
      const float alpha =
          (0.4F + 0.6F * weight_of(edge.count, largest)) * thinning_for(count, edge.cut ? 200 : 25);
      const float width = std::max(1.6F * thinning_for(count, 60), 1.0F) * (edge.cut ? tangle_thickening : 1);
      add(arrow, edge.cut ? theme::tangle : theme::cycle, focus_ != none ? alpha / 3 : alpha, width,
          edge.cut ? Meaning::tangle : Meaning::cycle);
    }
  }

  const city::Model& model_;
  const city::City& city_;
  const Choice& choice_;
  std::uint32_t focus_ = none;  ///< The element whose arcs stand out.
  Appearance out_;
};

}  // namespace

Appearance dress(const city::Model& model, const Choice& choice) { return Dresser(model, choice).dress(); }

}  // namespace orrery::scene::town
