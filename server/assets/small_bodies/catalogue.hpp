#pragma once

#include <unordered_map>

#include "server/assets/library.hpp"
#include "server/assets/small_bodies/small_body.hpp"

namespace orrery::assets {

/// The packaged small bodies and spacecraft, with the user's. Get it with Library::derived().
class SmallBodies {
 public:
  explicit SmallBodies(const Library& library);

  const std::vector<SmallBody>& all() const { return bodies_; }
  std::optional<int> with_slug(const std::string& slug) const;
  /// The entry that a body with a descriptor stands in for, or null.
  const SmallBody* twin_of(int body) const;

 private:
  void load_packaged(const std::filesystem::path& folder);
  void load_notable(const std::filesystem::path& folder);
  void add_dropped(const SmallBody& dropped);
  void pair_with_bodies(const Library& library);

  std::vector<SmallBody> bodies_;
  std::unordered_map<std::string, int> by_code_;
  std::unordered_map<std::string, int> by_slug_;
  std::unordered_map<int, int> twins_;
};

/// The known bodies beyond Neptune, as orbits without names. Get it with Library::derived().
struct KuiperBelt {
  explicit KuiperBelt(const Library& library);

  struct Member {
    astro::Conic orbit;
    float absolute_magnitude = 0;
  };
  std::vector<Member> members;
};

}  // namespace orrery::assets
