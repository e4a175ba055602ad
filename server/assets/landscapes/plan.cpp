#include "server/assets/landscapes/plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/slug.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// The keys of the sections [landscape] and [location].
class LandscapeIni {
 public:
  LandscapeIni(std::string_view text, const std::filesystem::path& file) : file_(file) {
    std::string section;
    const std::string plain = with_plain_spaces(std::string(text));
    for (std::string_view line : lines_in(plain)) {
      line = trim(line);
      if (line.starts_with('[')) section = lower_case(std::string(trim(line.substr(1, line.find(']') - 1))));
      const auto equals = line.find('=');
      if (equals == std::string_view::npos || (section != "landscape" && section != "location")) continue;
      std::string_view value = trim(line.substr(equals + 1));
      const bool quoted = value.starts_with('"') && value.rfind('"') > 0;
      value = quoted ? value.substr(1, value.rfind('"') - 1) : trim(value.substr(0, value.find(';')));
      const std::string key = lower_case(std::string(trim(line.substr(0, equals))));
      // A [location] has a name too.
      if (!value.empty() && (section == "landscape" || key != "name")) values_[key] = value;
    }
  }

  [[noreturn]] void fail(const std::string& key, std::string_view reason) const {
    refuse(file_, key, reason);
  }
  bool has(const std::string& key) const { return values_.contains(key); }
  const std::string& text(const std::string& key) const {
    if (!has(key)) fail(key, "is missing");
    return values_.at(key);
  }
  std::string text_or(const std::string& key, const std::string& fallback) const {
    return has(key) ? text(key) : fallback;
  }
  bool flag(const std::string& key) const {
    return lower_case(text_or(key, "")) == "true" || text_or(key, "") == "1";
  }

  double number_within(const std::string& key, std::string_view word, Range range) const {
    std::string plain(word);
    std::ranges::replace(plain, ',', '.');
    const auto value = number_in(plain);
    if (!value || *value < range.lowest || *value > range.highest)
      fail(key, fmt::format("must be a number from {} to {}", range.lowest, range.highest));
    return *value;
  }
  double number(const std::string& key, double fallback, Range range) const {
    return has(key) ? number_within(key, text(key), range) : fallback;
  }
  double turn(const std::string& key) const { return number(key, 0, {-720, 720}); }

  std::filesystem::path path(const std::string& key) const {
    std::string name = text(key);
    std::ranges::replace(name, '\\', '/');
    return file_.parent_path() / name;
  }

  /// None for Stellarium's "-1,0,0".
  std::optional<glm::dvec3> colour(const std::string& key) const {
    if (!has(key) || text(key).starts_with('-')) return std::nullopt;
    const auto parts = words_in(text(key), ", ");
    if (parts.size() != 3) fail(key, "must be red, green and blue, as in .15,.45,.05");
    return glm::dvec3(number_within(key, parts[0], {0, 1}), number_within(key, parts[1], {0, 1}),
                      number_within(key, parts[2], {0, 1}));
  }

  /// From +48d15'36", 30d46'18"E or 46.2.
  double angle(const std::string& key, double most) const {
    const std::string& written = text(key);
    double degrees = 0;
    double unit = 1;
    for (const std::string_view part : words_in(written, "+-d'\"ms NSEW\\°º′″’”")) {
      degrees += unit * number_within(key, part, {0, 360});
      unit /= 60;
    }
    if (unit == 1 || degrees > most) fail(key, fmt::format("must be an angle within {} degrees", most));
    return written.find_first_of("-SW") == std::string::npos ? degrees : -degrees;
  }

 private:
  const std::filesystem::path& file_;
  std::map<std::string, std::string> values_;
};

LandscapePlan::Strips read_strips(const LandscapeIni& ini, std::vector<std::filesystem::path>& pictures) {
  const auto count = [&](const std::string& key) {
    return static_cast<int>(ini.number_within(key, ini.text(key), {1, 64}));
  };
  for (int index = 0; index < count("nbsidetex"); ++index)
    pictures.push_back(ini.path(fmt::format("tex{}", index)));
  LandscapePlan::Strips strips;
  for (int index = 0; index < count("nbside"); ++index) {
    const std::string key = fmt::format("side{}", index);
    const auto parts = split(ini.text(key), ':');
    if (parts.size() != 5 || !parts[0].starts_with("tex")) ini.fail(key, "must be like tex0:0:0:1:1");
    LandscapePlan::Strips::Side& side = strips.sides.emplace_back();
    side.picture = static_cast<std::size_t>(
        ini.number_within(key, parts[0].substr(3), {0, static_cast<double>(pictures.size() - 1)}));
    for (int corner = 0; corner < 4; ++corner)
      side.corners[corner] = ini.number_within(key, parts[corner + 1], {-1, 2});
  }
  pictures.push_back(ini.path("groundtex"));
  strips.repeats = static_cast<int>(ini.number("nb_decor_repeat", 1, {1, 64}));

  const bool calibrated = ini.flag("calibrated");
  const bool cylindrical = ini.flag("tan_mode");
  const double shift = ini.number("decor_angle_shift", 0, {-90, 89});
  const double span = ini.number_within("decor_alt_angle", ini.text("decor_alt_angle"), {0.1, 180});
  const auto height = [&](double angle) {
    return calibrated || cylindrical ? std::tan(std::clamp(angle, -89.0, 89.0) * astro::degree)
                                     : std::sin(std::min(angle, 170.0) * astro::degree);
  };
  // Unless it is calibrated, Stellarium adds heights where the file means angles, and files are fitted to
  // that.
  strips.by_angle = calibrated && !cylindrical;
  strips.bottom = strips.by_angle ? shift : height(shift);
  strips.top = strips.by_angle ? shift + span : height(shift + span);
  if (!calibrated) strips.top = strips.bottom + height(span);
  strips.ground_height = height(ini.number("ground_angle_shift", 0, {-90, 90}));
  strips.ground_turn = ini.turn("ground_angle_rotatez");
  if (strips.top <= strips.bottom) ini.fail("decor_alt_angle", "leaves the pictures no height");
  return strips;
}

LandscapePlan::Polygon read_polygon(const LandscapeIni& ini) {
  const std::string mode = lower_case(ini.text_or("polygonal_horizon_list_mode", "azDeg_altDeg"));
  for (const auto& [unit, degrees] : {std::pair{"deg", 1.0}, {"rad", 1 / astro::degree}, {"grad", 0.9}}) {
    for (const bool from_zenith : {false, true}) {
      if (mode == fmt::format("az{0}_{1}{0}", unit, from_zenith ? "zd" : "alt"))
        return {ini.path("polygonal_horizon_list"), degrees, from_zenith};
    }
  }
  ini.fail("polygonal_horizon_list_mode", "must be like azDeg_altDeg, with Deg, Rad or Grad, and alt or zd");
}

}  // namespace

LandscapePlan parse_landscape(std::string_view text, const std::filesystem::path& file) {
  const LandscapeIni ini(text, file);
  LandscapePlan plan{.name = ini.text_or("name", file.parent_path().filename().string()),
                     .author = ini.text_or("author", ""),
                     .planet = slug_of(ini.text_or("planet", "Earth"))};
  if (plan.name.size() > 80) ini.fail("name", "is longer than 80 bytes");
  if (ini.has("latitude") && ini.has("longitude"))
    plan.site = glm::dvec2(ini.angle("latitude", 90), std::remainder(ini.angle("longitude", 360), 360));

  const std::string type = lower_case(ini.text("type"));
  if (type == "spherical" || type == "fisheye") {
    plan.pictures = {ini.path("maptex")};
    plan.turn = ini.turn("angle_rotatez");
    plan.ground_colour = ini.colour("bottom_cap_color");
    const double top = ini.number("maptex_top", 90, {-89, 90});
    plan.layout = LandscapePlan::Spherical{top, ini.number("maptex_bottom", -90, {-90, top - 0.1})};
    if (type == "fisheye") plan.layout = LandscapePlan::Fisheye{ini.number("texturefov", 360, {10, 360})};
  } else if (type == "old_style") {
    plan.turn = ini.turn("decor_angle_rotatez");
    plan.layout = read_strips(ini, plan.pictures);
  } else if (type == "polygonal") {
    plan.turn = ini.turn("polygonal_angle_rotatez");
    plan.ground_colour = ini.colour("ground_color").value_or(glm::dvec3(0));
    plan.layout = read_polygon(ini);
  } else {
    ini.fail("type", "must be spherical, fisheye, old_style or polygonal");
  }
  return plan;
}

std::vector<glm::dvec2> parse_skyline(std::string_view text, const LandscapePlan::Polygon& polygon) {
  std::vector<glm::dvec2> points;
  const std::string plain = with_plain_spaces(std::string(text));
  int number = 0;
  for (const std::string_view line : lines_in(plain)) {
    ++number;
    const std::string_view content = trim(line.substr(0, line.find('#')));
    if (content.empty()) continue;
    // A comma parts the columns only where nothing else does.
    auto words = words_in(content, " \t;");
    if (words.size() == 1 || (!words.empty() && words[0].ends_with(','))) words = words_in(content, " \t,");
    const auto degrees = [&](std::size_t column) {
      std::string word(column < words.size() ? words[column] : "");
      std::ranges::replace(word, ',', '.');
      const auto value = number_in(word);
      if (!value || std::abs(*value) > 1000)
        refuse(polygon.file, fmt::format("line {}", number), "must be an azimuth and an altitude");
      return *value * polygon.degrees_per_unit;
    };
    points.emplace_back(glm::mod(degrees(0), 360.0), polygon.from_zenith ? 90 - degrees(1) : degrees(1));
    if (std::abs(points.back().y) > 90)
      refuse(polygon.file, fmt::format("line {}", number), "has an altitude beyond 90 degrees");
  }
  if (points.empty()) refuse(polygon.file, "", "holds no azimuths and altitudes");
  std::ranges::stable_sort(points, {}, [](const glm::dvec2& point) { return point.x; });
  return points;
}

}  // namespace orrery::assets
