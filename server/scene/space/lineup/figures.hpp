#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/sky/object.hpp"

namespace orrery::scene::space {

/// A column of the line-up's table.
struct FigureColumn {
  std::string_view id;
  std::string_view label;
  /// None where it is not known, or does not apply.
  std::optional<double> (*value)(const assets::Library&, const sky::Target&);
  std::string (*in_words)(double value, int digits);

  /// Empty without a value.
  std::string words(const assets::Library& library, const sky::Target& target) const;
};

/// The first is the width, which every member has.
std::span<const FigureColumn> figure_columns();

}  // namespace orrery::scene::space
