#pragma once

#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "render/picture/image.hpp"
#include "server/assets/landscapes/plan.hpp"
#include "server/assets/library.hpp"

namespace orrery::assets {

/// A horizon to stand in. Its pictures are read when they are first needed. Safe on any thread.
class Landscape {
 public:
  /// Throws protocol::Error.
  Landscape(const std::filesystem::path& ini, const Library& library, bool is_users);

  /// Above this elevation it is all sky.
  double top_deg() const { return outline().top_deg; }
  /// From 0 for sky to 1, to within about a degree.
  float cover(double azimuth_deg, double elevation_deg) const;

  const std::string slug;
  const LandscapePlan plan;
  const int body;  ///< Indexes Library::bodies.
  const bool is_users;
  const picture::Texture panorama;  ///< For picture::Landscape.

 private:
  struct Outline {
    picture::Image whole_sky;
    double top_deg = 0;
  };
  const Outline& outline() const;

  mutable std::once_flag outlined_;
  mutable Outline outline_;
};

/// Every folder with a landscape.ini, the user's first. Get it with Library::derived().
class Landscapes {
 public:
  explicit Landscapes(const Library& library);

  const std::deque<Landscape>& all() const { return all_; }
  std::optional<int> with_slug(std::string_view slug) const;
  /// Reads the user's pictures, so that their faults are found at the start. Throws protocol::Error.
  void check_users() const;

 private:
  std::deque<Landscape> all_;
};

}  // namespace orrery::assets
