#include "server/scene/code_city/sources.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace orrery::scene::code_city {
namespace {

constexpr std::string_view no_file = "none";

bool is_hash(std::string_view text) {
  return text.size() == city::hash_digits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string read_hash(const protocol::Link& link, std::string_view key) {
  const auto text = link.key(key);
  if (!text) return {};
  const std::string hash = protocol::link_name(*text);
  if (hash != no_file && !is_hash(hash)) {
    protocol::refuse_link_value(key, *text,
                                fmt::format("the {} hexadecimal digits of a file's hash", city::hash_digits));
  }
  return hash;
}

}  // namespace

bool Sources::Source::missing() const { return !named.empty() && named != no_file && !document; }

Sources::Sources(const protocol::Link& link, const city::Store& store)
    : city_{read_hash(link, "city")}, navigator_{read_hash(link, "nav")} {
  if (const auto own = link.key("ownFiles"); own && !protocol::read_switch("ownFiles", *own) && are_own())
    city_.named = no_file;
  for (const auto& [source, kind] :
       {std::pair{&city_, city::DocumentKind::city}, {&navigator_, city::DocumentKind::navigator}}) {
    source->document = are_own() ? store.own(kind).document : store.find(source->named, kind);
    source->own = source->document == store.own(kind).document;
  }
}

std::shared_ptr<const city::Model> Sources::model() const {
  if (!city_.document) return nullptr;
  return {city_.document, city_.document->model.get()};
}

const city::Navigator* Sources::navigator() const {
  return navigator_.document ? navigator_.document->navigator.get() : nullptr;
}

std::optional<std::string> Sources::lack() const {
  if (city_.missing())
    return fmt::format("The city {} is not on this server. Open its file again.", city_.named);
  if (navigator_.missing())
    return fmt::format("The navigator {} is not on this server. Open its file again.", navigator_.named);
  return std::nullopt;
}

bool Sources::knows(std::string_view id) const {
  return (model() && model()->city().find(id) != city::none) ||
         (navigator() != nullptr && navigator()->find(id) != city::none);
}

std::string Sources::id_named(std::string_view value, std::string_view link_text) const {
  std::string unescaped(value);
  try {
    unescaped = protocol::unescape_link_text(value);
  } catch (const protocol::Error&) {
    return unescaped;  // Its % is the id's own.
  }

  std::vector<std::string_view> ids;
  if (knows(unescaped)) ids.emplace_back(unescaped);
  for (const Source* source : {&city_, &navigator_}) {
    if (source->document)
      std::ranges::copy(source->document->escaped_ids.like(value), std::back_inserter(ids));
  }
  // Where several differ in their escapes alone: the one that a written link means, then the nearest
  // spelling.
  const auto remoteness = [&](std::string_view id) {
    const auto is_written_as = [&](std::string_view text) {
      return fmt::format("{};", link_text).find(fmt::format("={};", text)) != std::string::npos;
    };
    return is_written_as(protocol::escape_link_text(id)) ? 0 : is_written_as(id) ? 1 : id == value ? 2 : 3;
  };
  return ids.empty() ? unescaped : std::string(std::ranges::min(ids, {}, remoteness));
}

std::vector<std::string> Sources::hashes() const {
  std::vector<std::string> all;
  for (const Source* source : {&city_, &navigator_}) {
    if (source->document) all.push_back(source->document->hash);
  }
  return all;
}

void Sources::write(protocol::Link& link) const {
  if (!city_.named.empty()) link.keys.emplace_back("city", city_.named);
  if (!navigator_.named.empty()) link.keys.emplace_back("nav", navigator_.named);
}

void Sources::describe(nlohmann::json& status) const {
  status["missing"] = nlohmann::json::array();
  for (const auto& [source, key] : {std::pair{&city_, "city"}, {&navigator_, "navigator"}}) {
    if (source->missing()) status["missing"].push_back(source->named);
    if (source->document)
      status[key] = {
          {"hash", source->document->hash}, {"name", source->document->name()}, {"own", source->own}};
  }
}

protocol::Link link_to_files(std::string_view hashes) {
  const std::vector<std::string_view> parts = protocol::split(hashes, ',');
  if (parts.size() != 2 ||
      !std::ranges::all_of(parts, [](auto part) { return part.empty() || is_hash(part); })) {
    throw protocol::Error("bad_command", "Files are named by a city's hash, a comma and a navigator's hash.");
  }
  protocol::Link link{.target = "city"};
  if (!parts[0].empty()) link.keys.emplace_back("city", parts[0]);
  if (!parts[1].empty()) link.keys.emplace_back("nav", parts[1]);
  return link;
}

}  // namespace orrery::scene::code_city
