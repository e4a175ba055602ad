#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/city/texts.hpp"

/// A `codegraph.city/1` document. The layout's y is the world's z.
namespace orrery::city {

inline constexpr std::string_view city_kind = "codegraph.city/1";

/// From its least corner.
struct Plot {
  float x = 0;
  float z = 0;
  float width = 0;
  float depth = 0;
};

struct Metric {
  std::string_view name;
  std::optional<double> value;  ///< Empty when unmeasured.
};

/// A run of one of the city's lists.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  template <typename Item>
  std::span<const Item> of(const std::vector<Item>& items) const {
    return {items.data() + first, count};
  }
};

/// A district or a building.
struct Element {
  std::string_view id;
  std::string_view name;
  std::string_view kind;
  Plot plot;
  std::uint32_t district = none;  ///< The one that it stands on.
  std::uint32_t level = 0;        ///< How many plates lie under it.
  bool stub = false;

  // Buildings only.
  float height = 0;
  std::string_view role;
  std::string_view file;
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  Run metrics;
  Run attributes;  ///< Of City::members, as are the operations.
  Run operations;
  Run keyframes;               ///< Of History::keyframes.
  std::uint32_t owner = none;  ///< Indexes City::owners.
  float owner_share = 0;
};

/// `from` depends on `to`. The flags are the file's own.
struct Arrow {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t count = 1;
  bool inferred = false;
  bool feedback = false;
  bool mutual = false;  ///< Another arrow runs the opposite way.
};

struct Binding {
  std::string_view channel;
  std::string_view metric;
  std::string_view unit;
  std::string_view scale;
  std::optional<std::pair<double, double>> domain;
  std::uint32_t unmeasured = 0;
};

struct Repository {
  std::string_view remote;
  std::string_view commit;
  std::string_view root;
  std::string_view provider;
};

/// What a replay city adds: a tick is a commit or a revision.
struct History {
  struct Tick {
    std::string_view hash;
    std::string_view author;
    double unix_s = 0;  ///< 0 when it is unknown.
    bool fix = false;
  };
  /// It lasts until the building's next. A height of 0 is no building.
  struct Keyframe {
    std::uint32_t tick = 0;
    float height = 0;
    float heat = 0;
  };
  /// Two buildings that change together.
  struct CoChange {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t support = 0;
    float confidence = 0;
  };

  /// The building's, the strongest first.
  std::span<const CoChange> co_changes_of(std::uint32_t building) const;

  std::vector<Tick> ticks;  ///< The oldest first. Empty for a city that is no replay.
  std::vector<Keyframe> keyframes;
  std::vector<CoChange> co_changes;  ///< Each pair is here both ways.
};

struct Owner {
  std::string_view name;  ///< Without an address.
  std::uint32_t buildings = 0;
};

struct City {
  std::span<const Element> districts() const { return std::span(elements).first(district_count); }
  std::span<const Element> buildings() const { return std::span(elements).subspan(district_count); }
  bool is_building(std::uint32_t element) const { return element != none && element >= district_count; }
  /// `none` for an unknown id.
  std::uint32_t find(std::string_view id) const;
  /// Whether it is the other, or stands on it at any depth that a real city has.
  bool is_within(std::uint32_t element, std::uint32_t other) const;
  std::size_t bytes() const;

  std::string_view name;
  Repository repository;
  Plot bounds;
  std::vector<Binding> bindings;
  std::vector<Element> elements;  ///< The districts, then the buildings.
  std::uint32_t district_count = 0;
  std::vector<Arrow> arrows;           ///< Heaviest first.
  std::vector<Arrow> district_arrows;  ///< Likewise.
  std::size_t skipped_arrows = 0;      ///< Those with an unknown end.
  // What the analyser says that it left out, and so what a navigator may have besides.
  std::size_t unplaced_buildings = 0;
  std::size_t dropped_arrows = 0;
  History history;
  std::vector<Owner> owners;  ///< In the order of their names.
  std::vector<Metric> metrics;
  std::vector<std::string_view> members;
  TextIndex by_id;
  Texts texts;
};

/// `text` is UTF-8 of that kind. Throws protocol::Error "bad_file", naming the place.
std::unique_ptr<City> read_city(std::string_view text);

}  // namespace orrery::city
