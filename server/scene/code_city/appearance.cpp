#include "server/scene/code_city/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ranges>

#include <glm/common.hpp>

#include "server/city/theme.hpp"

namespace orrery::scene::code_city {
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

class AppearanceBuilder {
 public:
  AppearanceBuilder(const city::Model& model, const Choice& choice)
      : model_(model), city_(model.city()), choice_(choice) {
    out_.hidden = hidden_groups(choice.layers);
    focus_ = choice.selected != none || !choice.shows(Layer::arrows) ? choice.selected : choice.hovered;
    if (focus_ != none && !visible(focus_)) focus_ = none;
  }

  Appearance build() {
    if (focus_ != none) choose_focus_arrows();
    if (choice_.cycle != nullptr) {
      add_cycle(*choice_.cycle);
    } else {
      if (choice_.shows(Layer::arrows) && choice_.shows(Layer::buildings)) add_resting();
      if (choice_.shows(Layer::tangles)) out_.district_tangles = add_tangles(model_.district_arrows());
      if (choice_.shows(Layer::tangles) && choice_.shows(Layer::buildings))
        out_.type_tangles = add_tangles(model_.type_arrows());
    }
    // Fan-in comes last, and so gives its colour to an element that is both.
    add_focus(outward_, out_.arrows_out.drawn, false);
    add_focus(inward_, out_.arrows_in.drawn, true);
    if (focus_ != none) add_co_changes();
    if (choice_.hovered != none) out_.tints.push_back({choice_.hovered, theme::text});
    if (choice_.selected != none) {
      tint(choice_.selected, theme::selection, Meaning::selection);
      out_.marked = {choice_.selected, theme::selection};
    }
    std::ranges::sort(out_.related);
    out_.related.erase(std::ranges::unique(out_.related).begin(), out_.related.end());
    return std::move(out_);
  }

 private:
  /// Of one of the city's lists, and in its order: the heaviest first.
  using Arrows = std::vector<const Arrow*>;

  bool visible(std::uint32_t element) const { return (model_.block(element).groups & out_.hidden) == 0; }
  bool visible(const Arrow& arrow) const {
    return out_.hidden == 0 || (visible(arrow.from) && visible(arrow.to));
  }
  bool drawn_for_focus(const Arrow& arrow) const {
    const auto among = [&](const Arrows& arrows, const Tally& tally) {
      return std::ranges::binary_search(std::span(arrows).first(tally.drawn), &arrow);
    };
    return (arrow.to == focus_ && among(inward_, out_.arrows_in)) ||
           (arrow.from == focus_ && among(outward_, out_.arrows_out));
  }
  bool tangled(const Arrow& arrow) const { return arrow.feedback && choice_.shows(Layer::tangles); }
  void mean(Meaning meaning) { out_.meanings |= 1U << static_cast<unsigned>(meaning); }

  /// A plate takes only some of the colour, or it would outshine what stands on it.
  void tint(std::uint32_t element, const glm::vec3& colour, Meaning meaning) {
    const float share = city_.is_building(element) ? 1 : meaning == Meaning::selection ? 0.45F : 0.26F;
    out_.tints.push_back({element, glm::mix(model_.block(element).colour, colour, share)});
    // The legend would jump about if it followed the pointer.
    if (choice_.selected != none || meaning == Meaning::cycle) mean(meaning);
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

  /// Visits the heaviest `most` that show, of those whose `feedback` is one of these. The lightest come
  /// first, so that the heaviest end up on top.
  template <typename Visit>
  Tally for_heaviest(const city::ArrowIndex& index, std::initializer_list<bool> feedbacks, std::size_t most,
                     Visit visit) const {
    std::vector<std::uint32_t> chosen;
    std::size_t showing = 0;
    for (const bool feedback : feedbacks) {
      for (const bool external : {false, true}) {
        if (external && !choice_.shows(Layer::externals)) continue;
        const auto places = index.of_sort(feedback, external);
        showing += places.size();
        std::ranges::copy(places | std::views::take(most), std::back_inserter(chosen));
      }
    }
    std::ranges::sort(chosen);
    chosen.resize(std::min(chosen.size(), most));
    for (const std::uint32_t place : chosen | std::views::reverse) {
      const Arrow& arrow = index.all()[place];
      if (!drawn_for_focus(arrow)) visit(arrow, weight_of(arrow.count, index.all()[0].count), chosen.size());
    }
    return {chosen.size(), showing};
  }

  void add_resting() {
    const auto visit = [&](const Arrow& arrow, float weight, std::size_t count) {
      const float alpha = (0.3F + 0.55F * weight) * thinning_for(count, 70);
      const bool faded = focus_ != none || (choice_.shows(Layer::tangles) && count == max_resting_arcs);
      add_by_provenance(arrow, faded ? std::min(faded_alpha, alpha / 3) : alpha, count > 200 ? 1 : 1.3F);
    };
    out_.arrows = choice_.shows(Layer::tangles)
                      ? for_heaviest(model_.type_arrows(), {false}, max_resting_arcs, visit)
                      : for_heaviest(model_.type_arrows(), {false, true}, max_resting_arcs, visit);
  }

  Tally add_tangles(const city::ArrowIndex& index) {
    return for_heaviest(index, {true}, max_resting_arcs / 2,
                        [&](const Arrow& arrow, float weight, std::size_t count) {
                          const float alpha = (0.3F + 0.55F * weight) * thinning_for(count, 120);
                          add(arrow, theme::tangle, focus_ != none ? faded_alpha : alpha,
                              1.3F * tangle_thickening, Meaning::tangle);
                        });
  }

  const city::ArrowIndex& focus_index() const {
    return city_.is_building(focus_) ? model_.type_arrows() : model_.district_arrows();
  }

  /// Each direction may have half of the arcs, and what the other leaves.
  void choose_focus_arrows() {
    const auto showing = [&](city::ArrowIndex::Places places, Layer layer) {
      Arrows arrows;
      for (const std::uint32_t place : places) {
        const Arrow& arrow = focus_index().all()[place];
        if ((city_.is_building(focus_) || choice_.shows(layer) || tangled(arrow)) && visible(arrow))
          arrows.push_back(&arrow);
      }
      return arrows;
    };
    inward_ = showing(focus_index().into(focus_), Layer::fan_in);
    outward_ = showing(focus_index().out_of(focus_), Layer::fan_out);
    const auto tally = [](const Arrows& these, const Arrows& others) {
      return Tally{std::min(these.size(), max_focus_arcs - std::min(others.size(), max_focus_arcs / 2)),
                   these.size()};
    };
    out_.arrows_in = tally(inward_, outward_);
    out_.arrows_out = tally(outward_, inward_);
  }

  /// Every far end takes the direction's colour, whether its arc is drawn or not.
  void add_focus(const Arrows& arrows, std::size_t count, bool inward) {
    const bool of_building = city_.is_building(focus_);
    const glm::vec3 hue = inward ? theme::fan_in : theme::fan_out;
    const Meaning direction = inward ? Meaning::fan_in : Meaning::fan_out;
    for (const Arrow* arrow : arrows) tint(inward ? arrow->from : arrow->to, hue, direction);
    for (const Arrow* drawn : std::span(arrows).first(count) | std::views::reverse) {
      const Arrow& arrow = *drawn;
      const float weight = weight_of(arrow.count, focus_index().all()[0].count);
      const float alpha = (0.3F + 0.7F * weight) * thinning_for(count, 150);
      const float width = std::max((of_building ? 2.2F : 3) * thinning_for(count, 25), 1.0F);
      if (tangled(arrow)) {
        add(arrow, theme::tangle, alpha, width * tangle_thickening, Meaning::tangle);
      } else if (of_building) {
        add_by_provenance(arrow, alpha, width);
      } else {
        add(arrow, arrow.inferred ? glm::mix(hue, theme::inferred_grey, theme::inferred_greying) : hue, alpha,
            width * (inward ? 1.3F : 1), arrow.inferred ? Meaning::inferred_module : direction);
      }
      out_.related.push_back(inward ? arrow.from : arrow.to);
    }
  }

  void add_co_changes() {
    constexpr std::size_t most_arcs = 200;
    const auto stands = [&](std::uint32_t building) {
      return model_.block(building).high.y > model_.block(building).low.y;
    };
    if (!stands(focus_)) return;
    for (const city::History::CoChange& pair : city_.history.co_changes_of(focus_)) {
      if (!stands(pair.to) || !visible(pair.to) || ++out_.co_changes.of > most_arcs) continue;
      ++out_.co_changes.drawn;
      add({pair.from, pair.to, pair.support, true}, theme::co_change, 0.9F, 1.2F + pair.confidence,
          Meaning::co_change);
      out_.related.push_back(pair.to);
    }
    // The legend would jump about if it followed the pointer.
    if (choice_.selected == none) out_.meanings &= ~(1U << static_cast<unsigned>(Meaning::co_change));
  }

  void add_cycle(const city::Cycle& cycle) {
    const auto element_of = [&](std::uint32_t node) { return city_.find(choice_.navigator->nodes[node].id); };
    for (const std::uint32_t node : cycle.members) {
      const std::uint32_t element = element_of(node);
      if (element == none) continue;
      tint(element, theme::cycle, Meaning::cycle);
      out_.related.push_back(element);
    }
    const std::span<const std::uint32_t> drawn = drawn_edges(cycle);
    out_.cycle_arcs.of = cycle.edges.size();
    out_.cycle_cuts.of =
        std::ranges::partition_point(cycle.edges, &city::CycleEdge::cut) - cycle.edges.begin();
    // The cuts go on top.
    for (const bool cuts : {false, true}) {
      for (const std::uint32_t place : drawn | std::views::reverse) {
        const city::CycleEdge& edge = cycle.edges[place];
        if (edge.cut != cuts) continue;
        const Arrow arrow{element_of(edge.from), element_of(edge.to), edge.count, edge.inferred, cuts, true};
        if (arrow.from == none || arrow.to == none || !visible(arrow)) continue;
        const float alpha = (0.4F + 0.6F * weight_of(edge.count, cycle.edges[drawn[0]].count)) *
                            thinning_for(drawn.size(), cuts ? 200 : 25);
        const float width =
            std::max(1.6F * thinning_for(drawn.size(), 60), 1.0F) * (cuts ? tangle_thickening : 1);
        add(arrow, cuts ? theme::tangle : theme::cycle, focus_ != none ? alpha / 3 : alpha, width,
            cuts ? Meaning::tangle : Meaning::cycle);
        ++out_.cycle_arcs.drawn;
        if (cuts) ++out_.cycle_cuts.drawn;
      }
    }
  }

  const city::Model& model_;
  const city::City& city_;
  const Choice& choice_;
  std::uint32_t focus_ = none;  ///< The element whose arcs stand out.
  Arrows inward_;
  Arrows outward_;
  Appearance out_;
};

}  // namespace

std::span<const std::uint32_t> drawn_edges(const city::Cycle& cycle) {
  return std::span(cycle.heaviest).first(std::min(cycle.heaviest.size(), max_cycle_arcs));
}

std::uint8_t hidden_groups(LayerBits layers) {
  return ((layers & bit(Layer::buildings)) == 0 ? int{city::building_group} : 0) |
         ((layers & bit(Layer::externals)) == 0 ? int{city::stub_group} : 0);
}

Appearance appearance_of(const city::Model& model, const Choice& choice) {
  return AppearanceBuilder(model, choice).build();
}

}  // namespace orrery::scene::code_city
