#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "render/picture/mesh.hpp"
#include "server/assets/library.hpp"

namespace orrery::assets {

/// A body's true shape, on its own axes. The file is read when it is first needed. Safe on any thread.
class Shape {
 public:
  struct Meshes {
    std::shared_ptr<const picture::Mesh> fine;
    std::shared_ptr<const picture::Mesh> rough;
    double unit_m = 1;  ///< Their unit of length, which is about how far they reach.
  };

  /// `radii_m`, where they are known, tell the file's unit.
  Shape(std::filesystem::path file, const std::optional<glm::dvec3>& radii_m)
      : file_(std::move(file)), radii_m_(radii_m) {}

  const std::filesystem::path& file() const { return file_; }
  const Meshes& meshes() const;
  double reach_m() const { return meshes().unit_m * meshes().fine->reach; }
  /// From the centre to the outermost ground in a direction.
  double radius_m(const glm::dvec3& direction) const;
  /// How many lengths of `direction` lead from a point to the ground.
  std::optional<double> steps_to(const glm::dvec3& from_m, const glm::dvec3& direction) const;

 private:
  std::filesystem::path file_;
  std::optional<glm::dvec3> radii_m_;
  mutable std::once_flag read_;
  mutable Meshes meshes_;
};

/// The shapes that descriptors name, and those in files that are named after a body, an asteroid or a comet.
/// Get it with Library::derived().
class Shapes {
 public:
  explicit Shapes(const Library& library);

  /// Null for one that is drawn as an ellipsoid.
  const Shape* of_body(int index) const;
  const Shape* of_small_body(int index) const;
  /// Reads the user's files, so that their faults are found at the start. Throws protocol::Error.
  void check_users() const;

 private:
  const std::map<int, Shape>& small_bodies() const;

  const Library& library_;
  std::map<int, Shape> bodies_;
  std::map<std::string, std::filesystem::path> unclaimed_;  ///< The user's other files, by name.
  mutable std::once_flag small_bodies_found_;
  mutable std::map<int, Shape> small_bodies_;
};

/// A unit vector on a body's axes.
glm::dvec3 direction_of(double latitude_deg, double longitude_deg);

}  // namespace orrery::assets
