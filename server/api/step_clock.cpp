#include "server/api/step_clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link.hpp"
#include "server/api/text.hpp"

namespace orrery::api {
namespace {

struct SpanUnit {
  std::string_view name;
  double seconds = 1;
};
constexpr std::array span_units{SpanUnit{"s", 1}, SpanUnit{"min", 60}, SpanUnit{"h", 3600},
                                SpanUnit{"d", 86'400}};

/// Of simulated time.
struct ClockSpan {
  double amount = 0;
  std::string_view unit;
};

/// The arguments of a link's `time:` token.
class ClockSettings {
 public:
  explicit ClockSettings(const protocol::Link& link) {
    for (const std::string_view setting : protocol::split(link.token("time").value_or(""), ',')) {
      if (!setting.empty()) settings_.emplace_back(setting);
    }
  }

  /// `start` is a flag such as "pause", or a name with its '='.
  std::optional<std::string> value(std::string_view start) const {
    const auto found = std::find_if(settings_.rbegin(), settings_.rend(),
                                    [&](const std::string& setting) { return setting.starts_with(start); });
    return found == settings_.rend() ? std::nullopt : std::optional(found->substr(start.size()));
  }
  void remove(std::string_view start) {
    std::erase_if(settings_, [&](const std::string& setting) { return setting.starts_with(start); });
  }
  void add(std::string setting) { settings_.push_back(std::move(setting)); }

  std::string ending() const {
    if (!value("for=") && !value("until=")) return "never";
    return value("loop") ? "loop" : "stop";
  }

  /// Nothing where the end is a date.
  std::optional<ClockSpan> span() const { return value("until=") ? std::nullopt : length("for="); }

  /// What passes in about the time that it takes to read a caption.
  ClockSpan usual_span() const {
    constexpr double reading_s = 20;
    double seconds = reading_s * std::abs(protocol::as_number(value("rate=").value_or("1")).value_or(1));
    if (const auto step = length("step="))
      seconds *= step->amount * std::ranges::find(span_units, step->unit, &SpanUnit::name)->seconds;
    SpanUnit unit = span_units.front();
    for (const SpanUnit& larger : span_units) {
      if (2 * larger.seconds <= seconds) unit = larger;
    }
    return {std::max(1.0, std::round(seconds / unit.seconds)), unit.name};
  }

  std::string written_into(protocol::Link link) const {
    std::erase_if(link.tokens, [](const auto& token) { return lowered(token.first) == "time"; });
    if (!settings_.empty()) link.tokens.emplace_back("time", fmt::format("{}", fmt::join(settings_, ",")));
    // The link was decoded once, and will be again.
    return boost::replace_all_copy(protocol::write_link(link), "%", "%25");
  }

 private:
  std::optional<ClockSpan> length(std::string_view start) const {
    const std::string text = value(start).value_or("");
    for (const SpanUnit& unit : span_units) {
      if (const auto amount = protocol::as_number(text, unit.name)) return ClockSpan{*amount, unit.name};
    }
    return std::nullopt;
  }

  std::vector<std::string> settings_;
};

void change_ending(ClockSettings& settings, const Request& request) {
  const std::string ending = request.parameter("ending").value_or(settings.ending());
  if (ending != "never" && ending != "stop" && ending != "loop")
    protocol::refuse_link_value("ending", ending, "never, stop or loop");
  ClockSpan span = settings.span().value_or(settings.usual_span());
  if (const auto amount = request.parameter("amount"))
    span.amount = protocol::read_number("amount", *amount, 0.01, 1e6);
  if (const auto name = request.parameter("unit")) {
    const auto unit = std::ranges::find(span_units, *name, &SpanUnit::name);
    if (unit == span_units.end()) protocol::refuse_link_value("unit", *name, "s, min, h or d");
    span.unit = unit->name;
  }
  for (const char* start : {"loop", "for=", "since=", "until="}) settings.remove(start);
  if (ending == "loop") settings.add("loop");
  if (ending != "never") settings.add(fmt::format("for={}{}", span.amount, span.unit));
}

}  // namespace

Response step_clock(const Request& request) {
  const std::string given = request.parameter("view").value_or("");
  const protocol::Link link = protocol::read_link(given);
  if (!link.key("t")) return json_response({{"link", given}, {"clock", nullptr}});

  ClockSettings settings(link);
  const std::optional<std::string> paused = request.parameter("paused");
  if (paused) settings.remove("pause");
  if (paused && protocol::read_switch("paused", *paused)) settings.add("pause");
  const bool ends_anew =
      request.parameter("ending") || request.parameter("amount") || request.parameter("unit");
  if (ends_anew) change_ending(settings, request);

  const std::optional<ClockSpan> span = settings.span();
  const nlohmann::json clock{{"paused", settings.value("pause").has_value()},
                             {"ending", settings.ending()},
                             {"amount", span ? nlohmann::json(span->amount) : nlohmann::json()},
                             {"unit", span.value_or(settings.usual_span()).unit}};
  return json_response(
      {{"link", paused || ends_anew ? settings.written_into(link) : given}, {"clock", clock}});
}

}  // namespace orrery::api
