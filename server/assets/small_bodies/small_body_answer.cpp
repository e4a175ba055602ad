#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/loose_json.hpp"
#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// One body's values by JPL's names for them, all as text.
using NamedValues = std::map<std::string, std::string, std::less<>>;

void add_value(NamedValues& values, const nlohmann::json& name, const nlohmann::json& value) {
  if (name.is_string() && (value.is_string() || value.is_number()))
    values.emplace(name.get<std::string>(), value.is_string() ? value.get<std::string>() : value.dump());
}

/// Its own members, and those of the lists of {"name", "value"} in it.
void gather_values(NamedValues& values, const nlohmann::json& object) {
  if (!object.is_object()) return;
  for (const auto& [name, member] : object.items()) {
    add_value(values, name, member);
    if (!member.is_array()) continue;
    for (const nlohmann::json& item : member) {
      if (item.contains("name") && item.contains("value")) add_value(values, item["name"], item["value"]);
    }
  }
}

SmallBody body_from(const NamedValues& values, const std::filesystem::path& file, const std::string& place) {
  const auto text = [&](std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      if (const auto found = values.find(name); found != values.end()) return std::string_view(found->second);
    }
    return std::string_view();
  };
  const auto optional = [&](std::string_view name) { return number_in(text({name})); };
  const auto needed = [&](std::string_view name) {
    const auto number = optional(name);
    if (!number) refuse(file, place, fmt::format("has no number for {}", name));
    return *number;
  };
  const auto mjd = number_in(text({"epoch_mjd", "epoch.mjd"}));
  const double epoch_jd = mjd ? *mjd + 2400000.5 : needed("epoch");
  CometaryElements elements{0, needed("e"), needed("i"), needed("om"), needed("w")};
  // Unless asked for full precision, the service rounds the time of perihelion least.
  if (!optional("tp")) {
    elements.place(needed("a"), needed("ma"), epoch_jd);
  } else {
    elements.perihelion_au = optional("q") ? needed("q") : needed("a") * (1 - elements.eccentricity);
    elements.perihelion_jd = needed("tp");
  }
  if (const auto fault = elements.fault()) refuse(file, place, *fault);

  const std::string_view name = text({"fullname", "full_name", "shortname", "pdes", "des", "name"});
  SmallBody body = small_body_called(name.empty() ? file.stem().string() : std::string(name));
  if (text({"kind"}).starts_with('c')) body.type = SmallBody::Type::comet;
  const bool is_comet = body.type == SmallBody::Type::comet;
  body.magnitude = optional(is_comet ? "M1" : "H");
  body.slope = optional(is_comet ? "K1" : "G");
  body.radii_m = radii_from_km(text({"extent"}));
  if (!body.radii_m) body.radii_m = radii_from_km(text({"diameter"}));
  body.albedo = optional("albedo");
  if (const auto hours = optional("rot_per"); hours > 0) body.turn_days = *hours / 24;
  const astro::Jets jets{optional("A1").value_or(0), optional("A2").value_or(0)};
  body.course.orbits.emplace_back(elements.conic(), epoch_jd - astro::j2000_jd,
                                  is_comet && jets.is_likely() ? jets : astro::Jets{});
  return body;
}

}  // namespace

std::vector<SmallBody> read_small_body_answer(std::string_view text, const std::filesystem::path& file) {
  nlohmann::json answer;
  try {
    answer = nlohmann::json::parse(protocol::strict_json(text));
  } catch (const nlohmann::json::exception& error) {
    refuse_json(file, error.what());
  }
  if (answer["message"].is_string())
    refuse(file, "", "holds no orbit, since JPL answered: " + answer["message"].get<std::string>());
  if (answer.contains("list"))
    refuse(file, "", "lists several bodies that match: ask JPL for one by its designation");
  const nlohmann::json& fields = answer["fields"];
  const nlohmann::json& rows = answer["data"];
  if (!fields.is_array() || !rows.is_array()) {
    NamedValues values;
    for (const nlohmann::json* part : {&answer["orbit"], &answer["object"], &answer})
      gather_values(values, *part);
    return {body_from(values, file, "orbit")};
  }
  if (rows.size() > most_dropped_bodies)
    refuse(file, "data", fmt::format("has more than {} rows", most_dropped_bodies));
  std::vector<SmallBody> bodies;
  for (const nlohmann::json& row : rows) {
    NamedValues values;
    for (std::size_t i = 0; row.is_array() && i < std::min(fields.size(), row.size()); ++i)
      add_value(values, fields[i], row[i]);
    bodies.push_back(body_from(values, file, fmt::format("row {}", bodies.size() + 1)));
  }
  return bodies;
}

}  // namespace orrery::assets
