#include "server/scene/code_city/legend.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/city/json_value.hpp"
#include "server/city/theme.hpp"

namespace orrery::scene::code_city {
namespace {

using protocol::with_thousands;
using Sample = LegendEntry::Sample;

std::string describe_binding(const city::Binding& binding) {
  const auto brief = [](std::string_view text) { return city::cut_to(text, 32); };
  const auto written = [](double value) {
    const bool is_count = value >= 0 && value < 1e15 && value == std::floor(value);
    return is_count ? with_thousands(value) : fmt::format("{:g}", value);
  };
  std::vector<std::string> phrases{fmt::format("{}: {}", brief(binding.channel), brief(binding.metric))};
  if (binding.domain) {
    const std::string range = fmt::format("{}–{} {}", written(binding.domain->first),
                                          written(binding.domain->second), brief(binding.unit));
    phrases.emplace_back(protocol::trimmed(range));
  } else if (!binding.unit.empty()) {
    phrases.emplace_back(brief(binding.unit));
  }
  if (!binding.scale.empty()) phrases.emplace_back(brief(binding.scale));
  if (binding.unmeasured > 0)
    phrases.push_back(fmt::format("{} unmeasured", with_thousands(binding.unmeasured)));
  return fmt::format("{}", fmt::join(phrases, ", "));
}

void add_sample(const LegendEntry& entry, glm::vec2 left, float width, float size, picture::Lines& lines) {
  const auto stroke = [&](float from, float to, float thickness) {
    const glm::vec4 colour(entry.colour, 1);
    lines.segments.push_back(
        {left + glm::vec2(from * width, 0), left + glm::vec2(to * width, 0), colour, colour, thickness});
  };
  if (entry.sample == Sample::dashes) {
    stroke(0, 0.38F, size / 7);
    stroke(0.62F, 1, size / 7);
  } else if (entry.sample != Sample::nothing) {
    stroke(0, 1,
           entry.sample == Sample::patch  ? width
           : entry.sample == Sample::line ? size / 7
                                          : size / 3.3F);
  }
}

void add_building_colours(const city::City& city, const Choice& choice, std::vector<LegendEntry>& entries) {
  namespace theme = city::theme;
  constexpr std::size_t most_owners = 6;
  if (!choice.moment) return entries.push_back({"own code", Sample::patch, theme::building});
  if (!choice.moment->by_owner) {
    entries.push_back({"just changed", Sample::patch, theme::hot});
    entries.push_back({"young", Sample::patch, theme::young});
    entries.push_back({"old", Sample::patch, glm::mix(theme::young, theme::old, theme::oldest_greying)});
    return;
  }
  std::vector<std::uint32_t> owners(city.owners.size());
  std::iota(owners.begin(), owners.end(), 0U);
  std::ranges::stable_sort(owners, std::greater{},
                           [&](std::uint32_t owner) { return city.owners[owner].buildings; });
  std::size_t owned = 0;
  for (const city::Owner& owner : city.owners) owned += owner.buildings;
  for (const std::uint32_t owner : owners | std::views::take(most_owners))
    entries.push_back(
        {std::string(city::cut_to(city.owners[owner].name, 32)), Sample::patch, city::owner_colour(owner)});
  if (owned < city.buildings().size()) entries.push_back({"no owner", Sample::patch, theme::old});
  if (owners.size() > most_owners)
    entries.push_back({fmt::format("other owners: {}", with_thousands(owners.size() - most_owners))});
}

}  // namespace

std::string tick_in_words(const city::History& history, std::uint32_t tick) {
  const auto& [hash, author, unix_s, fix] = history.ticks[tick];
  std::vector<std::string> parts{
      fmt::format("Tick {} of {}", with_thousands(tick), with_thousands(history.ticks.size() - 1))};
  if (unix_s != 0) parts.push_back(fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(unix_s))));
  for (const std::string_view part :
       {city::cut_to(hash, 7), city::cut_to(author, 32), std::string_view(fix ? "a fix" : "")}) {
    if (!part.empty()) parts.emplace_back(part);
  }
  return fmt::format("{}", fmt::join(parts, " · "));
}

std::vector<LegendEntry> legend_of(const city::Model& model, const Choice& choice,
                                   const Appearance& appearance) {
  namespace theme = city::theme;
  const city::City& city = model.city();
  constexpr std::size_t most_bindings = 4;
  std::vector<LegendEntry> entries;
  if (choice.moment)
    entries.push_back({.text = tick_in_words(city.history, choice.moment->tick), .has_own_row = true});
  if ((appearance.hidden & city::building_group) == 0) {
    for (const city::Binding& binding :
         std::span(city.bindings).first(std::min(city.bindings.size(), most_bindings))) {
      entries.push_back({describe_binding(binding)});
    }
    add_building_colours(city, choice, entries);
    if ((appearance.hidden & city::stub_group) == 0 && !choice.moment && model.has_external_buildings()) {
      entries.push_back({"external", Sample::patch, theme::stub});
    }
  } else {
    entries.push_back(
        {"district: lighter when nested", Sample::patch, glm::mix(theme::plate, theme::deep_plate, 0.3F)});
  }

  const auto explain = [&](Meaning meaning, const char* text, Sample sample, const glm::vec3& colour) {
    if (appearance.has(meaning)) entries.push_back({text, sample, colour});
  };
  explain(Meaning::declared, "declared", Sample::line, theme::declared);
  explain(Meaning::inferred, "inferred", Sample::dashes, theme::inferred);
  explain(Meaning::selection, "selected", Sample::patch, theme::selection);
  explain(Meaning::fan_in, "fan-in", Sample::patch, theme::fan_in);
  explain(Meaning::fan_out, "fan-out", Sample::patch, theme::fan_out);
  explain(Meaning::inferred_module, "inferred, paler", Sample::dashes, theme::inferred_grey);
  explain(Meaning::co_change, "changes with it", Sample::dashes, theme::co_change);
  explain(Meaning::cycle, "in the cycle", Sample::patch, theme::cycle);
  explain(Meaning::tangle, "tangle: a proposed cut", Sample::thick_line, theme::tangle);

  const auto count = [&](const Tally& tally, fmt::format_string<std::string, std::string> words) {
    if (tally.drawn < tally.of)
      entries.push_back({fmt::format(words, with_thousands(tally.drawn), with_thousands(tally.of))});
  };
  count(appearance.arrows, "{} of {} arrows at rest, heaviest first");
  count(appearance.type_tangles, "{} of {} tangles of types, heaviest first");
  count(appearance.district_tangles, "{} of {} tangles of districts, heaviest first");
  count(appearance.cycle_arcs, "{} of {} links of the cycle, heaviest first");
  count(appearance.cycle_cuts, "{} of {} proposed cuts, heaviest first");
  count(appearance.arrows_in, "{} of {} arrows in, heaviest first");
  count(appearance.arrows_out, "{} of {} arrows out, heaviest first");
  count(appearance.co_changes, "{} of {} co-changes, strongest first");
  if (city.skipped_arrows > 0) {
    entries.push_back(
        {fmt::format("arrows with an unknown end, skipped: {}", with_thousands(city.skipped_arrows))});
  }
  return entries;
}

float draw_legend(const std::vector<LegendEntry>& entries, picture::Picture& picture) {
  const glm::vec2 frame{picture.viewport.width, picture.viewport.height};
  const float size = (frame.x < 560 ? 10.5F : 12) * static_cast<float>(picture.viewport.text_scale);
  const float gap = 1.3F * size;
  const float row_height = 1.55F * size;
  // A wide page has buttons in its lower corners.
  const float most_width = frame.x - (frame.x < 560 ? 2 * gap : frame.x < 1100 ? 150 : 380);
  const auto sample_width = [&](const LegendEntry& entry) {
    return entry.sample == Sample::nothing ? 0 : entry.sample == Sample::patch ? 0.8F * size : 1.4F * size;
  };

  struct Placed {
    const LegendEntry* entry;
    std::size_t row;
    float left;
    float text_left;
    float text_width;
    std::string_view text;
  };
  picture::List<Placed> placed;
  picture::List<float> row_widths;
  bool had_sample = false;
  for (const LegendEntry& entry : entries) {
    const bool has_sample = entry.sample != Sample::nothing;
    const float lead = has_sample ? sample_width(entry) + size / 2 : 0;
    std::string_view text = entry.text;
    while (entry.has_own_row && picture.font->width(text, size) > most_width &&
           text.rfind(" · ") != std::string_view::npos)
      text = text.substr(0, text.rfind(" · "));
    const float width = picture.font->width(text, size);
    if (lead + width > most_width) continue;
    const bool starts_key = has_sample && !std::exchange(had_sample, true);
    if (row_widths.empty() || starts_key || placed.back().entry->has_own_row ||
        row_widths.back() + gap + lead + width > most_width)
      row_widths.push_back(-gap);
    const float left = row_widths.back() + gap;
    placed.push_back({&entry, row_widths.size() - 1, left, left + lead, width, text});
    row_widths.back() = left + lead + width;
  }
  const float height = row_height * static_cast<float>(row_widths.size()) + size;
  if (placed.empty() || height > frame.y / 3) return frame.y;

  const float top = std::round(frame.y - height - size);
  const float half_width = std::round(std::ranges::max(row_widths) / 2 + size);
  const glm::vec4 backing{city::theme::text_backing, 0.88F};
  picture::Lines& lines = picture.label_backs;
  lines.segments.push_back({{frame.x / 2 - half_width, top + height / 2},
                            {frame.x / 2 + half_width, top + height / 2},
                            backing,
                            backing,
                            height});
  for (const Placed& each : placed) {
    const glm::vec2 start{std::round((frame.x - row_widths[each.row]) / 2),
                          std::round(top + size / 2 + row_height * (static_cast<float>(each.row) + 0.5F))};
    add_sample(*each.entry, start + glm::vec2(each.left, 0), sample_width(*each.entry), size, lines);
    const float line = size * picture::Font::line_height;
    picture.labels.push_back({.text = each.text,
                              .box = {start.x + each.text_left, start.y - line / 2, each.text_width, line},
                              .size = size,
                              .colour = {city::theme::quiet_text, 1},
                              .in_legend = each.entry->sample,
                              .sample_colour = each.entry->colour});
  }
  return top;
}

}  // namespace orrery::scene::code_city
