#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/motion.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/slug.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// The numbers of one entry of a table, or of the page's heading, by their labels.
struct HorizonsRecord {
  std::size_t line = 0;
  std::map<std::string, double, std::less<>> numbers;

  std::optional<double> find(std::string_view label) const {
    const auto found = numbers.find(label);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
  }

  /// Each "LABEL= number" of a line. A long number may run into the next label.
  void add_labelled(std::string_view text) {
    for (std::size_t at = 0; (at = text.find('=')) != std::string_view::npos;) {
      const auto before = words_in(text.substr(0, at));
      text = trim(text.substr(at + 1));
      std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.+-Ee"));
      if (digits.ends_with('E')) digits.remove_suffix(1);
      text.remove_prefix(digits.size());
      if (const auto number = number_in(digits); number && !before.empty())
        numbers.emplace(lower_case(std::string(before.back())), *number);
    }
  }
};

class HorizonsPage {
 public:
  HorizonsPage(std::string_view text, const std::filesystem::path& file)
      : file_(file), lines_(lines_in(text)) {
    const auto line_with = [&](std::string_view mark) {
      return std::ranges::find_if(lines_, [&](auto line) { return trim(line).starts_with(mark); }) -
             lines_.begin();
    };
    table_start_ = line_with("$$SOE");
    table_end_ = line_with("$$EOE");
    for (std::size_t line = 0; line < table_start_; ++line) heading_.add_labelled(lines_[line]);
    heading_.line = std::min<std::size_t>(line_with("EPOCH"), lines_.size() - 1) + 1;
    if (table_start_ < lines_.size() && table_end_ == lines_.size())
      refuse_line(lines_.size(), "ends the file before $$EOE ends the table: save the whole page");
    if (table_start_ < table_end_) read_table_entries();
  }

  SmallBody body(const std::vector<Body>& bodies) const {
    const std::string_view name = target_name();
    SmallBody body = small_body_called(name.empty() ? file_.stem().string() : std::string(name));
    if (name.find("(spacecraft)") != std::string_view::npos || name.find("(-") != std::string_view::npos) {
      body.type = SmallBody::Type::spacecraft;
    } else if (heading_.find("m1")) {
      body.type = SmallBody::Type::comet;
    } else if (!heading_.find("ec") && std::ranges::count(bodies, body.slug, &Body::slug) > 0) {
      refuse(
          file_, "",
          fmt::format("is about {}, which Orrery has already: a descriptor can change its orbit", body.name));
    }
    if (heading_.find("ec")) add_heading(body);
    if (!entries_.empty() && entries_[0].find("x")) body.course.table = vector_table(bodies);
    if (!entries_.empty() && entries_[0].find("ec")) add_element_table(body);
    if (body.course.orbits.empty() && body.course.table.rows.empty()) refuse_empty();
    return body;
  }

 private:
  [[noreturn]] void refuse_line(std::size_t line, std::string_view reason) const {
    refuse(file_, fmt::format("line {}", line), reason);
  }

  [[noreturn]] void refuse_empty() const {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (const std::string_view start :
           {"No ephemeris", "No matches", "Multiple major", "Matching small"}) {
        if (trim(lines_[line]).starts_with(start))
          refuse_line(line + 1,
                      fmt::format("holds no orbit, since Horizons answered: {}", trim(lines_[line])));
      }
    }
    refuse(file_, "", "has neither elements nor positions in space: ask Horizons for a vector table");
  }

  double needed(const HorizonsRecord& record, std::string_view label) const {
    const auto number = record.find(label);
    if (!number)
      refuse_line(record.line, fmt::format("starts an entry that has no number for {}", upper_case(label)));
    return *number;
  }

  static std::string upper_case(std::string_view label) {
    std::string text(label);
    for (char& c : text) c = static_cast<char>(std::toupper(c));
    return text;
  }

  /// What follows "LABEL :" in the heading, without any remark in braces.
  std::string_view setting(std::string_view label) const {
    for (std::size_t line = 0; line < table_start_; ++line) {
      const std::string_view text = trim(lines_[line]);
      const std::size_t colon = text.find(':');
      if (text.starts_with(label) && colon != std::string_view::npos)
        return trim(text.substr(colon + 1, text.find('{', colon) - colon - 1));
    }
    return {};
  }

  std::string_view target_name() const {
    if (const std::string_view name = setting("Target body name"); !name.empty()) return name;
    constexpr std::string_view title = "JPL/HORIZONS";
    for (const std::string_view line : lines_) {
      // The name is between the title and the date and time.
      if (const auto words = words_in(line); words.size() > 3 && words[0] == title)
        return trim({words[1].begin(), words[words.size() - 2].begin()});
    }
    return {};
  }

  /// Entries are rows with commas, or else a line with the date and then lines of numbers, labelled or not.
  void read_table_entries() {
    std::vector<std::string> columns;
    for (std::size_t line = 0; line < table_start_; ++line) {
      if (trim(lines_[line]).starts_with("JD")) columns.clear();
      if (!trim(lines_[line]).starts_with("JD") && columns.empty()) continue;
      const bool with_commas = lines_[line].find(',') != std::string_view::npos;
      for (const std::string_view word :
           with_commas ? split(lines_[line], ',') : words_in(lines_[line], " \t*"))
        columns.push_back(lower_case(std::string(trim(word))));
    }
    std::size_t column = 0;
    for (std::size_t line = table_start_ + 1; line < table_end_; ++line) {
      const std::string_view text = trim(lines_[line]);
      const bool with_commas = text.find(',') != std::string_view::npos;
      const bool is_dated =
          text.find("A.D.") != std::string_view::npos || text.find("B.C.") != std::string_view::npos;
      if (with_commas || is_dated) {
        entries_.push_back({line + 1});
        column = 0;
        if (const auto jd = number_in(text.substr(0, text.find_first_of(" ,="))))
          entries_.back().numbers.emplace("jd", *jd);
        if (!with_commas) continue;
      }
      if (entries_.empty()) continue;
      if (text.find('=') != std::string_view::npos) entries_.back().add_labelled(text);
      if (text.find('=') != std::string_view::npos) continue;
      for (const std::string_view cell : with_commas ? split(text, ',') : words_in(text)) {
        const std::size_t at = with_commas ? column++ : ++column;
        if (const auto number = number_in(cell); number && at < columns.size())
          entries_.back().numbers.emplace(columns[at], *number);
      }
    }
    if (!columns.empty() && columns[0].starts_with("jdut")) in_utc_ = true;
  }

  double days_of(const HorizonsRecord& entry) const {
    const double days = needed(entry, "jd") - astro::j2000_jd;
    if (std::abs(days) > 3e6) refuse_line(entry.line, "does not start with a Julian date");
    return in_utc_ ? astro::Instant::from_utc(days).tdb_days : days;
  }

  astro::Conic conic_of(const HorizonsRecord& record, double unit_au) const {
    const CometaryElements elements{
        needed(record, "qr") * unit_au, needed(record, "ec"), needed(record, "in"),
        needed(record, "om"),           needed(record, "w"),  needed(record, "tp")};
    if (const auto fault = elements.fault()) refuse_line(record.line, *fault);
    return elements.conic();
  }

  void add_heading(SmallBody& body) const {
    const bool is_comet = body.type == SmallBody::Type::comet;
    const astro::Jets jets{heading_.find("a1").value_or(0), heading_.find("a2").value_or(0)};
    body.course.orbits.emplace_back(conic_of(heading_, 1), needed(heading_, "epoch") - astro::j2000_jd,
                                    is_comet && jets.is_likely() ? jets : astro::Jets{});
    body.magnitude = heading_.find(is_comet ? "m1" : "h");
    body.slope = heading_.find(is_comet ? "k1" : "g");
    body.albedo = heading_.find("albedo");
    if (const auto radius_km = heading_.find("rad"); radius_km > 0)
      body.radii_m = glm::dvec3(*radius_km * 1e3);
    if (const auto hours = heading_.find("rotper"); hours > 0) body.turn_days = *hours / 24;
  }

  /// In metres and in seconds.
  std::pair<double, double> units() const {
    const std::string_view units = setting("Output units");
    if (units.starts_with("AU-D")) return {astro::au_m, astro::day_s};
    if (units.starts_with("KM-D")) return {1e3, astro::day_s};
    if (!units.starts_with("KM-S"))
      refuse(file_, "Output units", "is missing: save the whole page, with its heading");
    return {1e3, 1};
  }

  glm::dmat3 icrf_from_table() const {
    const std::string frame =
        lower_case(fmt::format("{} {}", setting("Reference frame"), setting("Coordinate syst")));
    const auto says = [&](std::string_view word) { return frame.find(word) != std::string::npos; };
    if (says("1950") || says("of date") || !(says("icrf") || says("j2000")))
      refuse(file_, "Reference frame", "must be the ICRF, or the ecliptic of J2000");
    return says("ecliptic") ? icrf_from_plane_with_pole(ecliptic_pole_ra_deg, ecliptic_pole_dec_deg)
                            : glm::dmat3(1);
  }

  std::function<glm::dvec3(double)> centre_among(const std::vector<Body>& bodies) const {
    const std::string_view name = setting("Center body name");
    if (const std::string_view site = setting("Center-site name");
        !site.empty() && site != "BODY CENTER" && site != "GEOCENTRIC")
      refuse(file_, "Center-site name", "must be the centre of a body, not a place on it");
    if (name.starts_with("Solar System Barycenter")) return astro::barycentre_m;
    if (name.starts_with("Earth-Moon Barycenter")) {
      return [](double days) {
        return astro::position_m(astro::Theory::earth, days) +
               astro::position_m(astro::Theory::moon, days) / 82.30057;
      };
    }
    const auto centre = std::ranges::find(bodies, slug_of(name.substr(0, name.find(' '))), &Body::slug);
    if (centre == bodies.end())
      refuse(file_, "Center body name",
             "must be the Sun, a planet, one of their barycentres or a moon that Orrery has");
    std::vector<astro::Orbit> chain;
    for (const Body* body = &*centre; body->parent >= 0; body = &bodies[body->parent])
      chain.push_back(body->orbit);
    if (chain.empty()) return {};
    return [chain](double days) {
      glm::dvec3 sum_m{0};
      for (const astro::Orbit& orbit : chain) sum_m += astro::position_m(orbit, days);
      return sum_m;
    };
  }

  astro::StateTable vector_table(const std::vector<Body>& bodies) const {
    const auto [length_m, time_s] = units();
    const glm::dmat3 axes = icrf_from_table() * length_m;
    const bool has_velocities = entries_[0].find("vx").has_value();
    astro::StateTable table{.centre_m = centre_among(bodies)};
    auto& rows = table.rows;
    for (const HorizonsRecord& entry : entries_) {
      const auto vector = [&](const std::string& prefix) {
        const glm::dvec3 value = axes * glm::dvec3{needed(entry, prefix + "x"), needed(entry, prefix + "y"),
                                                   needed(entry, prefix + "z")};
        if (!(glm::length(value) < 1e18))
          refuse_line(entry.line, "starts an entry that is beyond the solar system");
        return value;
      };
      const double days = days_of(entry);
      if (!rows.empty() && days <= rows.back().tdb_days)
        refuse_line(entry.line, "is no later than the entry before it");
      rows.push_back({days, {vector(""), has_velocities ? vector("v") / time_s : glm::dvec3(0)}});
    }
    if (rows.size() < 2) refuse_line(entries_[0].line, "is the only entry, and a path needs two or more");
    for (std::size_t row = 0; !has_velocities && row < rows.size(); ++row) {
      const auto& before = rows[row - std::min<std::size_t>(row, 1)];
      const auto& after = rows[std::min(row + 1, rows.size() - 1)];
      rows[row].state.velocity_m_s = (after.state.position_m - before.state.position_m) /
                                     ((after.tdb_days - before.tdb_days) * astro::day_s);
    }
    return table;
  }

  void add_element_table(SmallBody& body) const {
    if (!setting("Center body name").starts_with("Sun"))
      refuse(file_, "Center body name", "must be the Sun for a table of elements: ask for vectors instead");
    const glm::dmat3 from_ecliptic = icrf_from_table() * glm::transpose(icrf_from_plane_with_pole(
                                                             ecliptic_pole_ra_deg, ecliptic_pole_dec_deg));
    const double unit_au = units().first / astro::au_m;
    auto& orbits = body.course.orbits;
    orbits.clear();
    for (const HorizonsRecord& entry : entries_) {
      astro::Conic conic = conic_of(entry, unit_au);
      conic.icrf_from_orbit = from_ecliptic * conic.icrf_from_orbit;
      // Horizons may give the time of perihelion from the entry's own.
      if (std::abs(needed(entry, "tp")) < 1e5) conic.periapsis_days += needed(entry, "jd");
      if (!orbits.empty() && days_of(entry) <= orbits.back().epoch_days())
        refuse_line(entry.line, "is no later than the entry before it");
      orbits.emplace_back(conic, days_of(entry));
    }
    if (body.type == SmallBody::Type::spacecraft) body.from_days = orbits.front().epoch_days();
  }

  const std::filesystem::path& file_;
  std::vector<std::string_view> lines_;
  std::size_t table_start_;
  std::size_t table_end_;
  HorizonsRecord heading_;
  std::vector<HorizonsRecord> entries_;
  bool in_utc_ = false;
};

}  // namespace

bool is_horizons_page(std::string_view text) {
  const auto has = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
  return has("JPL/HORIZONS") || has("NASA/JPL Horizons API") || has("Target body name") || has("$$SOE") ||
         (has("EC=") && has("QR="));
}

SmallBody read_horizons_page(std::string_view text, const std::filesystem::path& file,
                             const std::vector<Body>& bodies) {
  if (text.empty()) refuse(file, "", "holds an empty answer of Horizons");
  return HorizonsPage(text, file).body(bodies);
}

}  // namespace orrery::assets
