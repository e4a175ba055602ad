#pragma once

#include <cmath>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "server/assets/files.hpp"
#include "server/astro/units.hpp"

/// Reference values: the repository's own, and as a second opinion JPL's and NASA's, kept beside it.
namespace orrery::truth {

inline const std::filesystem::path baked_folder = "tests/reference";
inline const std::filesystem::path folder = "../shared/truth";

class Test : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder))
      GTEST_SKIP() << "the reference values in " << folder << " are absent";
  }
};

struct Row {
  std::map<std::string, std::string> cells;

  const std::string& text(const std::string& column) const { return cells.at(column); }
  double number(const std::string& column) const { return std::stod(text(column)); }
  double tdb_days() const { return number("jd_tdb") - astro::j2000_jd; }
  glm::dvec3 position_m() const { return glm::dvec3(number("x_km"), number("y_km"), number("z_km")) * 1e3; }
};

inline std::vector<Row> rows_of(std::string_view name, const std::filesystem::path& from = folder) {
  const std::string text = assets::read_file(from / name, 1);
  const auto lines = assets::split(text, '\n');
  const auto columns = assets::split(assets::trim(lines[0]), ',');
  std::vector<Row> rows;
  for (std::size_t line = 1; line < lines.size() && !lines[line].empty(); ++line) {
    const auto cells = assets::split(assets::trim(lines[line]), ',');
    rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) rows.back().cells.emplace(columns[i], cells[i]);
  }
  return rows;
}

inline double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) / astro::degree;
}

inline glm::dvec3 direction(double longitude_deg, double latitude_deg) {
  const double longitude = longitude_deg * astro::degree;
  const double latitude = latitude_deg * astro::degree;
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

/// Runs on the tables of both folders, which have the same columns. Instantiate it with `both_sources`.
class BothSources : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (!is_baked() && !std::filesystem::exists(folder))
      GTEST_SKIP() << "the reference values in " << folder << " are absent";
  }
  static bool is_baked() { return std::string_view(GetParam()) == "baked"; }
  static std::vector<Row> table(std::string_view name) {
    return rows_of(name, is_baked() ? baked_folder : folder);
  }
};
inline const auto both_sources = testing::Values("baked", "published");

/// Checks errors against their limits, and records the worst of each name in the report: see docs/data.md.
class Errors {
 public:
  void check(const std::string& name, double error, double limit) {
    EXPECT_LE(error, limit) << name;
    worst_[name] = std::max(worst_[name], error);
  }
  std::size_t names() const { return worst_.size(); }
  ~Errors() {
    for (const auto& [name, error] : worst_) testing::Test::RecordProperty(name, std::to_string(error));
  }

 private:
  std::map<std::string, double> worst_;
};

}  // namespace orrery::truth
