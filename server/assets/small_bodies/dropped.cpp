#include "server/assets/small_bodies/dropped.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/slug.hpp"

namespace orrery::assets {
namespace {

enum class OrbitFormat : unsigned char { none, json, horizons, mpc };

OrbitFormat orbit_format_of(const std::filesystem::path& file) {
  std::error_code ignored;
  if (file.filename().string().starts_with('.') || !std::filesystem::is_regular_file(file, ignored))
    return OrbitFormat::none;
  std::string start(std::size_t{1} << 17U, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  // What is left is the ASCII of any encoding.
  std::ranges::replace(start, '\xA0', ' ');
  std::erase_if(start, [](unsigned char c) { return c == 0 || c > 127; });
  const auto has = [&](std::string_view words) { return start.find(words) != std::string::npos; };
  if (has("orrery.body/") || has("\"jpl\"")) return OrbitFormat::none;
  if (trim(start).starts_with('{')) {
    const bool is_answer = has("\"signature\"") || has("\"elements\"") || has("\"fields\"") ||
                           has("\"moreInfo\"") || (has("\"result\"") && is_horizons_page(start));
    return is_answer ? OrbitFormat::json : OrbitFormat::none;
  }
  if (is_horizons_page(start)) return OrbitFormat::horizons;
  return std::ranges::any_of(lines_in(start), is_mpc_line) ? OrbitFormat::mpc : OrbitFormat::none;
}

/// The text of a page that a browser saved, on the same lines.
std::string without_markup(std::string_view page) {
  std::string text;
  bool in_tag = false;
  for (const char c : page) {
    if (c == '<') in_tag = true;
    if (!in_tag || c == '\n') text += c;
    if (c == '>') in_tag = false;
  }
  return unescaped(text);
}

std::vector<SmallBody> read_orbit_file(const std::filesystem::path& file, OrbitFormat format,
                                       const std::vector<Body>& bodies) {
  std::string text = with_plain_spaces(read_text(file, 64));
  if (format == OrbitFormat::json) {
    if (!is_horizons_page(text)) return read_small_body_answer(text, file);
    const auto answer = nlohmann::json::parse(text, nullptr, false);
    const auto page =
        answer.is_object() ? answer.find(answer.contains("error") ? "error" : "result") : answer.end();
    if (page == answer.end() || !page->is_string())
      refuse(file, "", "is not a whole answer of Horizons: save it again");
    return {read_horizons_page(page->get<std::string>(), file, bodies)};
  }
  if (trim(text).starts_with('<')) text = without_markup(text);
  if (format == OrbitFormat::mpc) return read_mpc_lines(text, file);
  return {read_horizons_page(text, file, bodies)};
}

}  // namespace

bool is_orbit_file(const std::filesystem::path& file) { return orbit_format_of(file) != OrbitFormat::none; }

std::vector<SmallBody> load_dropped(const std::filesystem::path& folder, const std::vector<Body>& bodies) {
  /// More than this from one file are a catalogue, which is not put forward in search or on the chart.
  constexpr std::size_t handful = 12;
  std::set<std::filesystem::path> files;
  for (const std::filesystem::path& place : {folder, folder / "bodies"}) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(place, absent)) files.insert(entry.path());
  }
  std::vector<SmallBody> all;
  for (const std::filesystem::path& file : files) {
    const OrbitFormat format = orbit_format_of(file);
    if (format == OrbitFormat::none) continue;
    std::vector<SmallBody> found = read_orbit_file(file, format, bodies);
    if (all.size() + found.size() > most_dropped_bodies)
      refuse(file, "", fmt::format("brings the folder's orbits to more than {}", most_dropped_bodies));
    for (SmallBody& body : found) {
      if (body.slug.empty() || body.name.size() > 80)
        refuse(file, "", "gives a body no name, or one of over 80 bytes");
      body.file = file;
      body.notable = found.size() <= handful;
      if (const std::string stem = slug_of(file.stem().string()); found.size() == 1 && !stem.empty())
        body.other_names.push_back(stem);
      all.push_back(std::move(body));
    }
  }
  return all;
}

}  // namespace orrery::assets
